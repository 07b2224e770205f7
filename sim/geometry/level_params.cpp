#include "sim/geometry/level_params.hpp"

#include <fmt/core.h>

#include "sim/base/digest.hpp"
#include "sim/base/text.hpp"
#include "sim/geometry/obj.hpp"

namespace tickproof {
namespace {

Mesh load_mesh(const LevelParams& params, Assets& assets) {
  Mesh mesh = read_obj(assets.read(params.mesh), params.mesh.resolved);
  assets.note_digest(params.mesh, Digest().add_bytes(std::as_bytes(std::span(mesh))).hex());
  const bool y_up = params.up == "y";
  for (Triangle& triangle : mesh) {
    for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) {
      if (y_up) *corner = Vec3(corner->x(), 0.0 - corner->z(), corner->y());
      *corner *= params.scale;
      if (corner->cwiseAbs().maxCoeff() > limits::kCoordinate) {
        throw InputError(Place::named(params.mesh.resolved),
                         fmt::format("a vertex lies past the limit of {:g} units from the origin",
                                     limits::kCoordinate));
      }
    }
  }
  return mesh;
}

}  // namespace

void BoxParams::declare(Fields& fields) {
  fields.add("min", box.min, "units", "The corner with the least x, y and z.")
      .is(Geometry::point)
      .required();
  fields.add("max", box.max, "units", "The opposite corner.").is(Geometry::point).required();
}

void BoxParams::validate() const {
  require((box.min.array() <= box.max.array()).all(), "min", "must not be above 'max' on any axis");
}

void RampParams::declare(Fields& fields) {
  BoxParams::declare(fields);
  fields.add("uphill", uphill, "", "The direction in which the ramp rises from bottom to top.")
      .one_of({"+x", "-x", "+y", "-y"});
}

void LevelParams::declare(Fields& fields) {
  fields.add("mesh", mesh, "", "An OBJ file, relative to this one.");
  fields.add("up", up, "", "The mesh's upward axis. Required for OBJ, which does not say.")
      .one_of({"y", "z"});
  fields.add("scale", scale, "", "Game units in one unit of the mesh.").above(0);
  fields.add("box", boxes, "", "Solid boxes.");
  fields.add("ramp", ramps, "", "Solid wedges, each filling half of a box.");
  fields.add("kill_z", kill_z, "units", "An actor below this dies. Default: 1024 under the level.");
}

void LevelParams::validate() const {
  if (mesh.empty()) return;
  require(lower_case(mesh.written).ends_with(".obj"), "mesh", "must name an .obj file");
  require(up.has_value(), "up", R"(must be given as "y" or "z": an OBJ file does not say)");
}

Mesh load_triangles(const LevelParams& params, Assets& assets) {
  Mesh mesh = params.mesh.empty() ? Mesh() : load_mesh(params, assets);
  for (const BoxParams& box : params.boxes) add_box(mesh, box.box);
  for (const RampParams& ramp : params.ramps) add_ramp(mesh, ramp.box, ramp.uphill);
  return mesh;
}

}  // namespace tickproof
