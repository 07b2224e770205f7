#pragma once

#include <optional>
#include <string>

#include "sim/geometry/triangle_finder.hpp"

namespace tickproof {

struct TriangleHit {
  double fraction = 0;
  TriangleId triangle = 0;
};

/// Triangles that never change, shared by every run and thread.
class Level {
 public:
  /// Triangles without area are kept, so that ids match the mesh, but touch nothing.
  explicit Level(Mesh mesh = {});

  [[nodiscard]] const Mesh& triangles() const { return mesh_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] std::string digest() const;

  /// The first triangle that the segment touches; the lowest id among equals.
  [[nodiscard]] std::optional<TriangleHit> cast(const Vec3& from, const Vec3& to) const;

  /// The first of two triangles in a row, of which the segment touches one. Which two depends on
  /// the CPU, so only whether there are any may reach a result.
  [[nodiscard]] std::optional<TriangleId> any_blocker(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] bool blocks(const Vec3& from, const Vec3& to) const {
    return any_blocker(from, to).has_value();
  }

  /// Replaces `found` with the triangles whose bounds touch the box, in order of id.
  void triangles_in(const Box& box, std::vector<TriangleId>& found) const;

 private:
  template <class Visit>
  void candidates_along(const Vec3& from, const Vec3& along, Visit visit) const;

  Mesh mesh_;
  Box bounds_;
  std::optional<TriangleFinder> finder_;  // Only where it beats testing every triangle.
};

}  // namespace tickproof
