// The exact tests that decide whether a segment touches a shape. A "fraction" runs from 0 at the
// segment's start to 1 at its end.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "sim/base/lanes.hpp"
#include "sim/geometry/mesh.hpp"

namespace tickproof {

/// The fractions between which `from + fraction * along` is in the box, faces included.
struct Span {
  double enter = 0;
  double leave = 1;
};

inline std::optional<Span> clip_to_box(const Box& box, const Vec3& from, const Vec3& along,
                                       Span span = {}) {
  for (int axis = 0; axis < 3; ++axis) {
    if (along[axis] == 0) {
      if (from[axis] < box.min[axis] || from[axis] > box.max[axis]) return std::nullopt;
      continue;
    }
    const double to_min = (box.min[axis] - from[axis]) / along[axis];
    const double to_max = (box.max[axis] - from[axis]) / along[axis];
    span.enter = std::max(span.enter, std::min(to_min, to_max));
    span.leave = std::min(span.leave, std::max(to_min, to_max));
    if (span.enter > span.leave) return std::nullopt;
  }
  return span;
}

/// A triangle as seen from one point, ready to be tested against many segments from there.
/// Triangles that share an edge compute exactly opposite values for it, so nothing slips between.
class TriangleView {
 public:
  /// Rounding may place an edge-on touch this far outside the triangle's bounds, in units.
  static constexpr double kSlack = 1e-6;

  [[gnu::always_inline]] TriangleView(const Triangle& triangle, const Vec3& from) {
    constexpr double kEdgeOn = 1e-6;
    const Vec3 a = triangle.a - from;
    const Vec3 b = triangle.b - from;
    const Vec3 c = triangle.c - from;
    const Vec3 ab = cross(a, b);
    const double volume = c.dot(ab);
    const double side = std::copysign(1.0, volume);
    inward_[0] = side * ab;
    inward_[1] = side * cross(b, c);
    inward_[2] = side * cross(c, a);
    volume_ = std::abs(volume);
    const double furthest = std::max(a.squaredNorm(), std::max(b.squaredNorm(), c.squaredNorm()));
    faces_us_ = volume * volume > kEdgeOn * kEdgeOn * furthest * furthest * furthest;
  }

  /// False if it is so small or so nearly edge-on that `hides` would be rounding noise.
  [[nodiscard]] bool faces_us() const { return faces_us_; }

  /// At least 0 if the segment along (x, y, z) touches a triangle that faces us, edges included.
  /// For one segment, or for Lanes of them.
  template <class T>
  [[nodiscard]] T margin(T x, T y, T z) const {
    const T u = weight(0, x, y, z);
    const T v = weight(1, x, y, z);
    const T w = weight(2, x, y, z);
    return least_of(least_of(u, v), least_of(w, u + v + w - volume_));
  }
  [[nodiscard]] bool hides(const Vec3& along) const {
    return margin(along.x(), along.y(), along.z()) >= 0;
  }

  /// Where a segment that it `hides` touches it.
  [[nodiscard]] double fraction(const Vec3& along) const {
    const auto [u, v, w] = weights(along);
    return volume_ / (u + v + w);
  }

  /// How far inside each edge the segment's line passes.
  [[nodiscard]] std::array<double, 3> weights(const Vec3& along) const {
    const auto of = [&](std::size_t edge) { return weight(edge, along.x(), along.y(), along.z()); };
    return {of(0), of(1), of(2)};
  }

 private:
  template <class T>
  [[nodiscard]] T weight(std::size_t edge, T x, T y, T z) const {
    return inward_[edge].x() * x + inward_[edge].y() * y + inward_[edge].z() * z;
  }

  std::array<Vec3, 3> inward_;
  double volume_;
  bool faces_us_;
};

std::optional<double> touch_edge_on(const Triangle& triangle, const Vec3& from, const Vec3& along);

/// Where the segment first touches the triangle, from either side, edges included.
inline std::optional<double> touch(const Triangle& triangle, const Vec3& from, const Vec3& along) {
  const TriangleView view(triangle, from);
  if (!view.faces_us()) return touch_edge_on(triangle, from, along);
  return view.hides(along) ? std::optional(view.fraction(along)) : std::nullopt;
}

}  // namespace tickproof
