#pragma once

#include "sim/base/assets.hpp"
#include "sim/base/fields.hpp"
#include "sim/geometry/model.hpp"

namespace tickproof {

/// The `min` and `max` of anything box-shaped in a scenario.
struct BoxParams : Params {
  Box box{Vec3::Zero(), Vec3::Zero()};

  void declare(Fields& fields) override;
  void validate() const override;
};

struct RampParams : BoxParams {
  Uphill uphill = Uphill::plus_x;

  void declare(Fields& fields) override;
};

/// A mesh file, and how to read it.
struct MeshParams : Params {
  FilePath mesh;
  std::optional<std::string> up;
  std::optional<Engine> engine;
  double scale = 1;
  std::optional<std::string> scene;

  void declare(Fields& fields) override;
  void validate() const override;

  [[nodiscard]] bool is_gltf() const;
};

/// A scenario's `[level]`.
struct LevelParams : MeshParams {
  std::optional<std::vector<std::string>> include, exclude;
  std::vector<BoxParams> boxes;
  std::vector<RampParams> ramps;
  std::optional<double> kill_z;

  void declare(Fields& fields) override;
  void validate() const override;
};

/// Whether the name ends as that of an OBJ, glTF or GLB file does.
bool is_mesh_file(std::string_view path);

/// Every node of the file, Z up and scaled.
Model load_model(const MeshParams& params, Assets& assets);

/// For each node, whether `include` and `exclude` leave it in the level.
std::vector<bool> kept_nodes(const LevelParams& params, const Model& model);

/// The mesh's triangles, Z up and scaled, then the boxes', then the ramps'.
Mesh load_triangles(const LevelParams& params, Assets& assets);

}  // namespace tickproof
