#include "sim/geometry/ray.hpp"

namespace tickproof {

std::optional<double> TriangleView::touch_in_plane(const Vec3& along) const {
  const Vec3 normal = seen_.normal();
  if (normal.dot(seen_.a) != 0 || normal == Vec3::Zero()) return std::nullopt;
  Span span;
  for (const auto& [start, end] :
       {std::pair(seen_.a, seen_.b), std::pair(seen_.b, seen_.c), std::pair(seen_.c, seen_.a)}) {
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

}  // namespace tickproof
