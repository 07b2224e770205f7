#pragma once

#include "sim/base/assets.hpp"
#include "sim/geometry/terrain_png.hpp"

namespace tickproof {

struct TerrainRect : Params {
  Vec2 min = Vec2::Zero();
  Vec2 max = Vec2::Zero();
  bool solid = true;

  void declare(Fields& fields) override;
  void validate() const override;
};

struct TerrainDisc : Params {
  Vec2 centre = Vec2::Zero();
  double radius = 0;
  bool solid = true;

  void declare(Fields& fields) override;
};

/// Rolling hills with caves in them.
struct TerrainGenerator : Params {
  std::optional<std::int64_t> seed;
  double ground = 0.5;
  double hills = 0.2;
  double wavelength = 256;
  int caves = 0;
  double cave_radius = 20;

  void declare(Fields& fields) override;
};

/// A scenario's `[terrain]`.
struct TerrainParams : Params {
  FilePath image;
  std::optional<SolidRule> solid;
  std::optional<Vec2> size;
  std::optional<TerrainGenerator> generate;
  std::vector<TerrainRect> rect;
  std::vector<TerrainDisc> disc;

  void declare(Fields& fields) override;
  void validate() const override;
};

/// The image, or an empty map of the given size.
Terrain load_canvas(const TerrainParams& params, Assets& assets);

/// Draws the generated ground, then the rectangles, then the discs. `seed` is the scenario's.
Terrain draw_terrain(Terrain canvas, const TerrainParams& params, std::int64_t seed);

}  // namespace tickproof
