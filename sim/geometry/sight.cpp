#include "sim/geometry/sight.hpp"

namespace tickproof {

bool Sight::hides(const Vec3& point) {
  constexpr std::size_t kMostTried = 16;
  const Vec3 along = point - eye_;
  const std::size_t oldest = blockers_.size() - std::min(blockers_.size(), kMostTried);
  for (std::size_t i = blockers_.size(); i > oldest; --i) {
    if (blockers_[i - 1].touch(along)) return true;
  }
  const Level& level = scenery_->level();
  const std::optional<TriangleId> blocker = level.any_blocker(eye_, point);
  if (!blocker) return scenery_->cast_at_solids(eye_, point).has_value();
  // Exporters write the two halves of a wall one after the other.
  const Mesh& mesh = level.triangles();
  for (const TriangleId id : {*blocker - 1, *blocker + 1}) {
    const bool is_other_half = id < mesh.size() && mesh[id].a == mesh[*blocker].a;
    if (is_other_half && mesh[id].has_area()) blockers_.emplace_back(mesh[id], eye_);
  }
  blockers_.emplace_back(mesh[*blocker], eye_);
  return true;
}

}  // namespace tickproof
