#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/base/axes.hpp"
#include "sim/base/error.hpp"
#include "sim/geometry/mesh.hpp"

namespace tickproof {

/// A glTF node or bone, or an OBJ object or group.
struct Node {
  std::string name;
  std::optional<std::size_t> parent;  ///< Always earlier in the model.
  std::optional<Vec3> origin;         ///< OBJ has none.
  Mesh triangles;                     ///< Its own, without its children's.
};

/// A mesh file's triangles by node, with every transform applied.
struct Model {
  Place file;
  std::vector<Node> nodes;

  /// For each node, whether it or an ancestor has a name that `glob` matches.
  [[nodiscard]] std::vector<bool> under(std::string_view glob) const;
  /// Of the node and all below it.
  [[nodiscard]] Mesh triangles_under(std::size_t node) const;
  /// The node's origin, or else the centre of its triangles.
  [[nodiscard]] Vec3 position_of(std::size_t node) const;
  /// The one node with that name. Otherwise throws an InputError at `asked_at`.
  [[nodiscard]] std::size_t node_named(const std::string& name, const Place& asked_at) const;
  /// The end of a message about a name that no node has.
  [[nodiscard]] std::string suggest(std::string_view unknown) const;

  /// Throws an InputError if that leaves a point past the limit.
  void convert(const Axes& axes);
};

Box bounds_of(const Mesh& mesh);

}  // namespace tickproof
