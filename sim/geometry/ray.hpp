// The exact tests that decide whether a segment touches a shape. A "fraction" runs from 0 at the
// segment's start to 1 at its end.
#pragma once

#include <algorithm>
#include <optional>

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
class TriangleView {
 public:
  /// Rounding may place a touch this far outside the triangle's bounds, in units.
  static constexpr double kSlack = 1e-6;

  TriangleView(const Triangle& triangle, const Vec3& from)
      : seen_{triangle.a - from, triangle.b - from, triangle.c - from},
        ab_(cross(seen_.a, seen_.b)),
        bc_(cross(seen_.b, seen_.c)),
        ca_(cross(seen_.c, seen_.a)) {}

  /// Where the segment first touches the triangle, from either side, edges included. Triangles that
  /// share an edge compute exactly opposite values for it, so nothing slips between them.
  [[nodiscard]] std::optional<double> touch(const Vec3& along) const {
    const double u = ab_.dot(along);
    const double v = bc_.dot(along);
    const double w = ca_.dot(along);
    if (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0) return std::nullopt;
    const double sum = u + v + w;
    const std::optional<double> fraction =
        sum == 0 ? touch_in_plane(along) : seen_.c.dot(ab_) / sum;
    if (!fraction || *fraction < 0 || *fraction > 1) return std::nullopt;
    // Edge-on, the signs above are noise. This keeps the answer from depending on which triangles
    // were offered for testing.
    if (!seen_.bounds().grown(kSlack).contains(Vec3(*fraction * along))) return std::nullopt;
    return fraction;
  }

 private:
  [[nodiscard]] std::optional<double> touch_in_plane(const Vec3& along) const;

  Triangle seen_;
  Vec3 ab_, bc_, ca_;
};

}  // namespace tickproof
