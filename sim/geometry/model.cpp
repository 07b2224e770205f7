#include "sim/geometry/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/limits.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

template <class IsRoot>
std::vector<bool> subtrees(const std::vector<Node>& nodes, IsRoot is_root) {
  std::vector<bool> inside(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    inside[i] = is_root(i) || (nodes[i].parent && inside[*nodes[i].parent]);
  }
  return inside;
}

}  // namespace

std::vector<bool> Model::under(std::string_view glob) const {
  return subtrees(nodes, [&](std::size_t i) { return matches_glob(glob, nodes[i].name); });
}

Mesh Model::triangles_under(std::size_t node) const {
  const std::vector<bool> inside = subtrees(nodes, [=](std::size_t i) { return i == node; });
  Mesh mesh;
  for (std::size_t i = node; i < nodes.size(); ++i) {
    if (inside[i]) mesh.insert(mesh.end(), nodes[i].triangles.begin(), nodes[i].triangles.end());
  }
  return mesh;
}

Vec3 Model::position_of(std::size_t node) const {
  return nodes[node].origin ? *nodes[node].origin : bounds_of(triangles_under(node)).centre();
}

std::size_t Model::node_named(const std::string& name, const Place& asked_at) const {
  const auto count = std::ranges::count(nodes, name, &Node::name);
  if (count == 0 || name.empty()) {
    throw InputError(asked_at,
                     fmt::format("{} has no node named '{}'{}", file.text(), name, suggest(name)));
  }
  if (count > 1) {
    throw InputError(asked_at, fmt::format("{} has {} nodes named '{}'; give one a name of its own",
                                           file.text(), count, name));
  }
  return static_cast<std::size_t>(std::ranges::find(nodes, name, &Node::name) - nodes.begin());
}

std::string Model::suggest(std::string_view unknown) const {
  std::vector<std::string> names;
  for (const Node& node : nodes) {
    if (!node.name.empty()) names.push_back(node.name);
  }
  return suggestion(unknown, names);
}

void Model::convert(const Axes& axes) {
  const auto move = [&](Vec3& point) {
    point = axes.point(point);
    if ((point.array().abs() <= limits::kCoordinate).all()) return;
    throw InputError(file, point.allFinite()
                               ? fmt::format("a vertex or node lies past the limit of {:g} units "
                                             "from the origin",
                                             limits::kCoordinate)
                               : "a vertex or node is at NaN or infinity");
  };
  const bool mirrors = axes.mirrors();
  for (Node& node : nodes) {
    if (node.origin) move(*node.origin);
    for (Triangle& triangle : node.triangles) {
      for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) move(*corner);
      if (mirrors) std::swap(triangle.b, triangle.c);
    }
  }
}

Box bounds_of(const Mesh& mesh) {
  Box bounds;
  for (const Triangle& triangle : mesh) bounds = bounds.joined(triangle.bounds());
  return bounds;
}

}  // namespace tickproof
