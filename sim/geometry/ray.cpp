#include "sim/geometry/ray.hpp"

namespace tickproof {

namespace {

std::optional<double> touch_in_plane(const Triangle& seen, const Vec3& normal, const Vec3& along) {
  if (normal.dot(seen.a) != 0) return std::nullopt;
  Span span;
  for (const auto& [start, end] :
       {std::pair(seen.a, seen.b), std::pair(seen.b, seen.c), std::pair(seen.c, seen.a)}) {
    const Vec3 inward = cross(normal, end - start);
    const double outside_by = inward.dot(start);
    const double closing = inward.dot(along);
    if (closing == 0 && outside_by > 0) return std::nullopt;
    if (closing > 0) span.enter = std::max(span.enter, outside_by / closing);
    if (closing < 0) span.leave = std::min(span.leave, outside_by / closing);
  }
  if (span.enter > span.leave) return std::nullopt;
  return span.enter;
}

}  // namespace

double touch_edge_on(const Triangle& triangle, const Vec3& from, const Vec3& along) {
  const auto [u, v, w] =
      PairView(triangle, triangle, Vec3Lanes::of(from)).weights(Vec3Lanes::of(along));
  const auto [least, most] = std::minmax({u[0], v[0], w[0]});
  if ((least < 0 && most > 0) || !triangle.has_area()) return kInfinity;
  const Triangle seen{triangle.a - from, triangle.b - from, triangle.c - from};
  const Vec3 normal = triangle.normal();
  const double closing = normal.dot(along);
  const std::optional<double> fraction =
      closing == 0 ? touch_in_plane(seen, normal, along) : normal.dot(seen.a) / closing;
  if (!fraction || *fraction < 0 || *fraction > 1) return kInfinity;
  // The weights may be noise. This keeps the answer from depending on which triangles were offered.
  const bool is_near = seen.bounds().grown(PairView::kSlack).contains(Vec3(*fraction * along));
  return is_near ? *fraction : kInfinity;
}

}  // namespace tickproof
