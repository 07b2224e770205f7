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

/// Two triangles as seen from one point, one in each lane, ready to be tested against many segments
/// from there. Two cost no more than one, and most walls are two.
/// Triangles that share an edge compute exactly opposite values for it, so nothing slips between.
class PairView {
 public:
  /// Rounding may place an edge-on touch this far outside the triangle's bounds, in units.
  static constexpr double kSlack = 1e-6;

  [[gnu::always_inline]] PairView(const Triangle& first, const Triangle& second,
                                  const Vec3Lanes& from) {
    constexpr double kEdgeOn = 1e-6;
    const Vec3Lanes a = Vec3Lanes::of(first.a, second.a) - from;
    const Vec3Lanes b = Vec3Lanes::of(first.b, second.b) - from;
    const Vec3Lanes c = Vec3Lanes::of(first.c, second.c) - from;
    const Vec3Lanes ab = a.cross(b);
    const Lanes volume = dot_from_right(c, ab);
    const Lanes side = volume < 0 ? -1.0 : 1.0;
    inward_ = {ab * side, b.cross(c) * side, c.cross(a) * side};
    const Lanes far =
        most_of(dot_from_right(a, a), most_of(dot_from_right(b, b), dot_from_right(c, c)));
    volume_ = volume * volume > kEdgeOn * kEdgeOn * far * far * far ? volume * side : kInfinity;
  }

  /// False if it is so small or so nearly edge-on that its `margin` would be rounding noise.
  [[nodiscard]] bool faces_us(int lane) const { return volume_[lane] != kInfinity; }

  /// At least 0 if the segment touches a triangle that faces us, edges included.
  [[nodiscard]] Lanes margin(const Vec3Lanes& along) const {
    const auto [u, v, w] = weights(along);
    return least_of(least_of(u, v), least_of(w, u + v + w - volume_));
  }
  [[nodiscard]] bool hides(const Vec3Lanes& along) const {
    const Lanes margins = margin(along);
    return most_of(margins[0], margins[1]) >= 0;
  }

  /// Where a segment with such a margin touches it.
  [[nodiscard]] Lanes fraction(const Vec3Lanes& along) const {
    const auto [u, v, w] = weights(along);
    return volume_ / (u + v + w);
  }

  /// How far inside each edge the segment's line passes.
  [[nodiscard]] std::array<Lanes, 3> weights(const Vec3Lanes& along) const {
    return {inward_[0].dot(along), inward_[1].dot(along), inward_[2].dot(along)};
  }

 private:
  /// Rounds as Vec3::dot does.
  static Lanes dot_from_right(const Vec3Lanes& a, const Vec3Lanes& b) {
    return a.x * b.x + (a.y * b.y + a.z * b.z);
  }

  std::array<Vec3Lanes, 3> inward_;
  Lanes volume_;
};

/// The other of the pair that starts at `first`. The last triangle pairs with itself.
inline const Triangle& next_after(const Mesh& mesh, std::size_t first) {
  return mesh[std::min(first + 1, mesh.size() - 1)];
}

/// As `touch`, for a triangle that does not face us.
double touch_edge_on(const Triangle& triangle, const Vec3& from, const Vec3& along);

/// Where the segment first touches each triangle, from either side, edges included; or infinity.
[[gnu::always_inline]] inline Lanes touch(const Triangle& first, const Triangle& second,
                                          const Vec3& from, const Vec3& along) {
  const PairView view(first, second, Vec3Lanes::of(from));
  const Vec3Lanes both = Vec3Lanes::of(along);
  Lanes fractions = view.margin(both) >= 0 ? view.fraction(both) : kInfinity;
  if (!view.faces_us(0)) fractions[0] = touch_edge_on(first, from, along);
  if (!view.faces_us(1)) fractions[1] = touch_edge_on(second, from, along);
  return fractions;
}

}  // namespace tickproof
