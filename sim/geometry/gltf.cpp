#include "sim/geometry/gltf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "sim/base/text.hpp"
#include "sim/geometry/gltf_file.hpp"

namespace tickproof {
namespace {

using Numbers = std::span<const double>;

Vec3 vector_at(Numbers numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

struct Transform {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};  // Where each axis goes.
  Vec3 origin = Vec3::Zero();

  /// From 16 numbers, column by column.
  static Transform of_matrix(Numbers m) {
    return {vector_at(m, 0), vector_at(m, 4), vector_at(m, 8), vector_at(m, 12)};
  }

  /// Each part may be empty. The quaternion need not have length 1, as a rounded one has not.
  static Transform of_parts(Numbers translation, Numbers rotation, Numbers scale) {
    Transform whole;
    if (!rotation.empty()) {
      const Vec3 axis = vector_at(rotation, 0);
      const double w = rotation[3];
      const double length_squared = axis.squaredNorm() + w * w;
      for (Vec3* v : {&whole.x, &whole.y, &whole.z}) {
        *v += Vec3(2 * (w * cross(axis, *v) + cross(axis, cross(axis, *v))) / length_squared);
      }
    }
    if (!scale.empty()) whole = {whole.x * scale[0], whole.y * scale[1], whole.z * scale[2]};
    if (!translation.empty()) whole.origin = vector_at(translation, 0);
    return whole;
  }

  [[nodiscard]] Vec3 direction(const Vec3& v) const { return x * v.x() + y * v.y() + z * v.z(); }
  [[nodiscard]] Vec3 point(const Vec3& v) const { return direction(v) + origin; }
  [[nodiscard]] Transform after(const Transform& inner) const {
    return {direction(inner.x), direction(inner.y), direction(inner.z), point(inner.origin)};
  }
  [[nodiscard]] bool mirrors() const { return cross(x, y).dot(z) < 0; }
};

/// Positions in a primitive's list of vertices, of the corners of its triangle `i`.
std::array<std::size_t, 3> corners_of(int mode, std::size_t i) {
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) return {i, i + 1 + i % 2, i + 2 - i % 2};
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
  return {3 * i, 3 * i + 1, 3 * i + 2};
}

/// Points and lines block nothing.
bool has_surface(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.attributes.contains("POSITION");
}

std::size_t triangles_of(int mode, std::size_t vertices) {
  return mode == TINYGLTF_MODE_TRIANGLES ? vertices / 3 : std::max<std::size_t>(vertices, 2) - 2;
}

class SceneReader {
 public:
  explicit SceneReader(const GltfFile& file)
      : file_(file), placed_(file->nodes.size()), model_{.file = file.place()} {}

  Model read(const std::optional<std::string>& scene) {
    place_nodes(roots_of(scene));
    check_size();
    // Only now, since a skin's bones may come after its mesh.
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      const tinygltf::Node& node = file_->nodes[sources_[i]];
      if (node.mesh >= 0) add_mesh(model_.nodes[i].triangles, node, *placed_[sources_[i]]);
    }
    return std::move(model_);
  }

 private:
  [[nodiscard]] std::vector<int> roots_of(const std::optional<std::string>& scene) const {
    if (scene) {
      std::vector<std::string> names;
      for (const tinygltf::Scene& one : file_->scenes) {
        if (names.emplace_back(one.name) == *scene) return one.nodes;
      }
      file_.refuse(fmt::format("it has no scene named '{}'{}", *scene, suggestion(*scene, names)));
    }
    if (!file_->scenes.empty()) {
      return file_.item(file_->scenes, std::max(file_->defaultScene, 0), "scene").nodes;
    }
    std::set<int> children;
    for (const tinygltf::Node& node : file_->nodes) {
      children.insert(node.children.begin(), node.children.end());
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(file_->nodes); ++node) {
      if (!children.contains(node)) roots.push_back(node);
    }
    return roots;
  }

  /// Depth first, without recursion: a chain of bones can be long.
  void place_nodes(const std::vector<int>& roots) {
    std::vector<std::pair<int, std::optional<std::size_t>>> waiting;
    const auto wait = [&](const std::vector<int>& nodes, std::optional<std::size_t> parent) {
      for (const int node : nodes | std::views::reverse) waiting.emplace_back(node, parent);
    };
    for (wait(roots, std::nullopt); !waiting.empty();) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& node = file_.item(file_->nodes, index, "node");
      std::optional<Transform>& placed = placed_[static_cast<std::size_t>(index)];
      if (placed) file_.refuse(fmt::format("node {} has two parents, or is its own", index));
      placed = parent ? placed_[sources_[*parent]]->after(local(node)) : local(node);
      wait(node.children, model_.nodes.size());
      sources_.push_back(static_cast<std::size_t>(index));
      model_.nodes.push_back({.name = node.name, .parent = parent, .origin = placed->origin});
    }
  }

  [[nodiscard]] Transform local(const tinygltf::Node& node) const {
    const auto fits = [](Numbers part, std::size_t size) {
      return part.empty() || part.size() == size;
    };
    if (!fits(node.matrix, 16) || !fits(node.translation, 3) || !fits(node.rotation, 4) ||
        !fits(node.scale, 3)) {
      file_.refuse(
          fmt::format("the transform of node '{}' has the wrong count of numbers", node.name));
    }
    return node.matrix.empty() ? Transform::of_parts(node.translation, node.rotation, node.scale)
                               : Transform::of_matrix(node.matrix);
  }

  /// Where the node's mesh appears, relative to the node: once, unless it is instanced.
  [[nodiscard]] std::vector<Transform> instances(const tinygltf::Node& node) const {
    const auto extension = node.extensions.find("EXT_mesh_gpu_instancing");
    if (extension == node.extensions.end()) return {Transform()};
    const tinygltf::Value& lists = extension->second;
    const auto list = [&](const char* name, int type) {
      const bool given = lists.Has("attributes") && lists.Get("attributes").Has(name);
      return given ? file_.numbers(lists.Get("attributes").Get(name).GetNumberAsInt(), type)
                   : std::vector<double>();
    };
    const std::vector<double> translations = list("TRANSLATION", TINYGLTF_TYPE_VEC3);
    const std::vector<double> rotations = list("ROTATION", TINYGLTF_TYPE_VEC4);
    const std::vector<double> scales = list("SCALE", TINYGLTF_TYPE_VEC3);
    std::vector<Transform> all(
        std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3}));
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto part = [&](Numbers numbers, std::size_t width) {
        if (numbers.empty()) return numbers;
        require_count(numbers, all.size() * width, "instance");
        return numbers.subspan(i * width, width);
      };
      all[i] = Transform::of_parts(part(translations, 3), part(rotations, 4), part(scales, 3));
    }
    return all;
  }

  /// Before any triangle is made, since a small file can place one mesh very many times.
  void check_size() const {
    double triangles = 0;  // A count in the file can be anything, and must not overflow.
    for (const std::size_t source : sources_) {
      const tinygltf::Node& node = file_->nodes[source];
      if (node.mesh < 0) continue;
      const auto copies = static_cast<double>(instances(node).size());
      for (const auto& primitive : file_.item(file_->meshes, node.mesh, "mesh").primitives) {
        if (!has_surface(primitive)) continue;
        const int list =
            primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
        const std::size_t vertices = file_.item(file_->accessors, list, "accessor").count;
        triangles += copies * static_cast<double>(triangles_of(primitive.mode, vertices));
      }
      if (triangles <= limits::kTriangles) continue;
      file_.refuse(fmt::format("it has more than the limit of {} triangles", limits::kTriangles));
    }
  }

  void add_mesh(Mesh& triangles, const tinygltf::Node& node, const Transform& placed) {
    const tinygltf::Mesh& mesh = file_.item(file_->meshes, node.mesh, "mesh");
    const std::vector<Transform> copies = instances(node);
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      if (!has_surface(primitive)) continue;
      std::vector<Vec3> vertices =
          morphed(primitive, node.weights.empty() ? mesh.weights : node.weights);
      const bool has_skin = node.skin >= 0 && primitive.attributes.contains("JOINTS_0");
      const bool inside_out = has_skin && skin(vertices, primitive, node.skin);
      const Mesh shape = assemble(primitive, vertices);
      for (const Transform& copy : copies) {
        // Bones alone place a skinned mesh.
        const Transform whole = has_skin ? copy : placed.after(copy);
        const bool mirrors = whole.mirrors() != inside_out;
        for (const auto& [a, b, c] : shape) {
          triangles.push_back(
              {whole.point(a), whole.point(mirrors ? c : b), whole.point(mirrors ? b : c)});
        }
      }
    }
  }

  [[nodiscard]] std::vector<Vec3> morphed(const tinygltf::Primitive& primitive,
                                          Numbers weights) const {
    const int accessor = primitive.attributes.at("POSITION");
    std::vector<double> numbers = file_.numbers(accessor, TINYGLTF_TYPE_VEC3);
    const tinygltf::Accessor& source = file_.item(file_->accessors, accessor, "accessor");
    if (source.bufferView < 0 && !source.sparse.isSparse) {
      file_.refuse(fmt::format("accessor {} has no data; is the mesh compressed?", accessor));
    }
    for (std::size_t t = 0; t < std::min(weights.size(), primitive.targets.size()); ++t) {
      if (weights[t] == 0 || !primitive.targets[t].contains("POSITION")) continue;
      const std::vector<double> shifts =
          file_.numbers(primitive.targets[t].at("POSITION"), TINYGLTF_TYPE_VEC3);
      require_count(shifts, numbers.size(), "morph target");
      for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] += weights[t] * shifts[i];
    }
    std::vector<Vec3> vertices(numbers.size() / 3);
    for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i] = vector_at(numbers, 3 * i);
    return vertices;
  }

  /// What each bone does to the vertices bound to it.
  [[nodiscard]] std::vector<Transform> bones_of(const tinygltf::Skin& skin) const {
    std::vector<double> unbind;
    if (skin.inverseBindMatrices >= 0) {
      unbind = file_.numbers(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4);
      if (unbind.size() < 16 * skin.joints.size()) file_.refuse("a skin has too few matrices");
    }
    std::vector<Transform> bones;
    for (const int joint : skin.joints) {
      const std::optional<Transform>& placed = file_.item(placed_, joint, "node");
      if (!placed) file_.refuse(fmt::format("bone {} is not in the scene", joint));
      bones.push_back(unbind.empty() ? *placed
                                     : placed->after(Transform::of_matrix(
                                           Numbers(unbind).subspan(16 * bones.size()))));
    }
    return bones;
  }

  /// Moves the vertices with their bones, and returns whether those mirror them.
  bool skin(std::vector<Vec3>& vertices, const tinygltf::Primitive& primitive, int index) const {
    const std::vector<Transform> bones = bones_of(file_.item(file_->skins, index, "skin"));
    std::vector<Vec3> sums(vertices.size(), Vec3::Zero());
    std::vector<double> totals(vertices.size());
    for (int set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const auto list = [&](std::string_view name) {
        const auto found = primitive.attributes.find(fmt::format("{}_{}", name, set));
        if (found == primitive.attributes.end()) file_.refuse("a skinned mesh has no weights");
        std::vector<double> numbers = file_.numbers(found->second, TINYGLTF_TYPE_VEC4);
        require_count(numbers, 4 * vertices.size(), "skin");
        return numbers;
      };
      const std::vector<double> joints = list("JOINTS");
      const std::vector<double> weights = list("WEIGHTS");
      for (std::size_t i = 0; i < joints.size(); ++i) {
        if (weights[i] == 0) continue;
        const Transform& bone = file_.item(bones, static_cast<std::int64_t>(joints[i]), "bone");
        sums[i / 4] += weights[i] * bone.point(vertices[i / 4]);
        totals[i / 4] += weights[i];
      }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (totals[i] != 0) vertices[i] = sums[i] / totals[i];
    }
    return !bones.empty() && bones.front().mirrors();
  }

  [[nodiscard]] Mesh assemble(const tinygltf::Primitive& primitive,
                              const std::vector<Vec3>& vertices) const {
    std::vector<double> order(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    if (primitive.indices >= 0) order = file_.numbers(primitive.indices, TINYGLTF_TYPE_SCALAR);
    const bool is_list = primitive.mode == TINYGLTF_MODE_TRIANGLES;
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN || (is_list && order.size() % 3 != 0)) {
      file_.refuse(
          fmt::format("{} vertices make no triangles in mode {}", order.size(), primitive.mode));
    }
    Mesh mesh(triangles_of(primitive.mode, order.size()));
    const auto vertex = [&](std::size_t i) {
      return file_.item(vertices, static_cast<std::int64_t>(order[i]), "vertex");
    };
    for (std::size_t i = 0; i < mesh.size(); ++i) {
      const auto [a, b, c] = corners_of(primitive.mode, i);
      mesh[i] = {vertex(a), vertex(b), vertex(c)};
    }
    return mesh;
  }

  void require_count(Numbers numbers, std::size_t count, std::string_view what) const {
    if (numbers.size() != count) file_.refuse(fmt::format("{} lists differ in length", what));
  }

  const GltfFile& file_;
  std::vector<std::optional<Transform>> placed_;  // By the file's node; unset outside the scene.
  std::vector<std::size_t> sources_;              // The file's node for each of the model's.
  Model model_;
};

}  // namespace

Model read_gltf(std::string_view bytes, const FilePath& path,
                const std::optional<std::string>& scene, Assets& assets) {
  const GltfFile file(bytes, path, assets);
  return SceneReader(file).read(scene);
}

}  // namespace tickproof
