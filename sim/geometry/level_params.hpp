#pragma once

#include "sim/base/assets.hpp"
#include "sim/base/fields.hpp"
#include "sim/geometry/mesh.hpp"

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

/// A scenario's `[level]`.
struct LevelParams : Params {
  FilePath mesh;
  std::optional<std::string> up;
  double scale = 1;
  std::vector<BoxParams> boxes;
  std::vector<RampParams> ramps;
  std::optional<double> kill_z;

  void declare(Fields& fields) override;
  void validate() const override;
};

/// The mesh's triangles, Z up and scaled, then the boxes', then the ramps'.
Mesh load_triangles(const LevelParams& params, Assets& assets);

}  // namespace tickproof
