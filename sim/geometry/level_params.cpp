#include "sim/geometry/level_params.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/digest.hpp"
#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/geometry/gltf.hpp"
#include "sim/geometry/obj.hpp"

namespace tickproof {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  return lower_case(path).ends_with(extension);
}

/// An engine's exporter has already turned its axes into glTF's, which leaves less to convert.
Axes axes_of_export(Engine engine, double scale) {
  constexpr double kCentimetres = 100;  // Unreal's units, in the metre that it exports.
  Axes axes = Axes::y_up(engine == Engine::unreal ? scale * kCentimetres : scale);
  if (engine == Engine::unity) axes.sign = {-1, 1, 1};  // Its exporters negate X.
  return axes;
}

Axes axes_of(const MeshParams& params) {
  if (params.engine && params.is_gltf()) return axes_of_export(*params.engine, params.scale);
  if (params.engine || params.up == "z") return Axes::of(params.engine, params.scale);
  return Axes::y_up(params.scale);
}

/// For each node, whether any of the globs matches it or an ancestor.
std::vector<bool> under_any(const Model& model, const std::vector<std::string>& globs,
                            std::string_view key, const Place& asked_at) {
  std::vector<bool> any(model.nodes.size());
  for (const std::string& glob : globs) {
    const std::vector<bool> matched = model.under(glob);
    if (std::ranges::count(matched, true) == 0) {
      throw InputError(asked_at, fmt::format("'{}' has '{}', which matches no node of {}{}", key,
                                             glob, model.file.text(), model.suggest(glob)));
    }
    for (std::size_t i = 0; i < any.size(); ++i) any[i] = any[i] || matched[i];
  }
  return any;
}

Mesh load_mesh(const LevelParams& params, Assets& assets) {
  Model model = load_model(params, assets);
  const std::vector<bool> kept = kept_nodes(params, model);
  Mesh mesh;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    Mesh more = std::move(model.nodes[i].triangles);
    if (!kept[i]) continue;
    if (mesh.empty()) {
      mesh = std::move(more);
    } else {
      mesh.insert(mesh.end(), more.begin(), more.end());
    }
  }
  if (mesh.empty() && params.boxes.empty() && params.ramps.empty()) {
    throw InputError(model.file, params.include || params.exclude
                                     ? "'include' and 'exclude' leave no triangles"
                                     : "this scene has no triangles");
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

void MeshParams::declare(Fields& fields) {
  fields.add("mesh", mesh, "", "An OBJ, glTF or GLB file, relative to this one.");
  fields.add("up", up, "", "The mesh's upward axis. Required for OBJ, which does not say.")
      .one_of({"y", "z"});
  fields.add("engine", engine, "", "In place of `up`: the engine that the mesh came from.")
      .one_of({"unity", "unreal", "godot"});
  fields.add("scale", scale, "", "Game units in one unit of the mesh, or of its engine.").above(0);
  fields.add("scene", scene, "", "The glTF scene's name. Default: the file's own choice.");
}

void MeshParams::validate() const {
  if (mesh.empty()) {
    require(!engine, "engine", "applies only to a 'mesh'");
    require(!scene, "scene", "applies only to a 'mesh'");
    return;
  }
  require(is_mesh_file(mesh.written), "mesh", "must name an .obj, .gltf or .glb file");
  require(!up || !engine, "up", "cannot be given together with 'engine', which decides it");
  if (is_gltf()) return;
  require(up || engine, "up", R"(must be given as "y" or "z": an OBJ file does not say)");
  require(!scene, "scene", "applies only to glTF");
}

bool MeshParams::is_gltf() const {
  return has_extension(mesh.written, ".gltf") || has_extension(mesh.written, ".glb");
}

void LevelParams::declare(Fields& fields) {
  MeshParams::declare(fields);
  fields.add("include", include, "", "Keep only these nodes, with their children: names or globs.");
  fields.add("exclude", exclude, "", "Leave out these nodes, with their children.");
  fields.add("box", boxes, "", "Solid boxes.");
  fields.add("ramp", ramps, "", "Solid wedges, each filling half of a box.");
  fields.add("kill_z", kill_z, "units", "An actor below this dies. Default: 1024 under the level.");
}

void LevelParams::validate() const {
  MeshParams::validate();
  require(!mesh.empty() || !include, "include", "applies only to a 'mesh'");
  require(!mesh.empty() || !exclude, "exclude", "applies only to a 'mesh'");
}

bool is_mesh_file(std::string_view path) {
  return has_extension(path, ".obj") || has_extension(path, ".gltf") || has_extension(path, ".glb");
}

Model load_model(const MeshParams& params, Assets& assets) {
  const std::string bytes = assets.read(params.mesh);
  if (is_lfs_pointer(bytes)) {
    throw InputError(Place::named(params.mesh.resolved),
                     "this is a Git LFS pointer, not the mesh; run 'git lfs pull'");
  }
  Model model = params.is_gltf() ? read_gltf(bytes, params.mesh, params.scene, assets)
                                 : read_obj(bytes, params.mesh.resolved);
  Digest digest;
  for (const Node& node : model.nodes) digest.add_bytes(std::as_bytes(std::span(node.triangles)));
  assets.note_digest(params.mesh, digest.hex());
  model.convert(axes_of(params));
  return model;
}

std::vector<bool> kept_nodes(const LevelParams& params, const Model& model) {
  std::vector<bool> kept = params.include
                               ? under_any(model, *params.include, "include", params.mesh.place)
                               : std::vector<bool>(model.nodes.size(), true);
  if (!params.exclude) return kept;
  const std::vector<bool> out = under_any(model, *params.exclude, "exclude", params.mesh.place);
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = kept[i] && !out[i];
  return kept;
}

Mesh load_triangles(const LevelParams& params, Assets& assets) {
  Mesh mesh = params.mesh.empty() ? Mesh() : load_mesh(params, assets);
  for (const BoxParams& box : params.boxes) add_box(mesh, box.box);
  for (const RampParams& ramp : params.ramps) add_ramp(mesh, ramp.box, ramp.uphill);
  return mesh;
}

}  // namespace tickproof
