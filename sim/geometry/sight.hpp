#pragma once

#include "sim/geometry/ray.hpp"
#include "sim/geometry/scenery.hpp"

namespace tickproof {

/// `Scenery::blocks` for many points from one eye. What hid one point usually hides the next, so
/// those triangles are tried before the level is searched. The answers are the same either way.
class Sight {
 public:
  explicit Sight(const Scenery& scenery) : scenery_(&scenery) {}

  void look_from(const Vec3& eye) {
    eye_ = eye;
    blockers_.clear();
  }

  [[nodiscard]] bool hides(const Vec3& point) const;

  static constexpr std::size_t kPoints = 6;
  /// The position of the first point that is not hidden, or kPoints.
  std::size_t first_visible(const std::array<Vec3, kPoints>& points);

 private:
  const Scenery* scenery_;
  Vec3 eye_ = Vec3::Zero();
  std::vector<PairView> blockers_;  // Oldest first.
  // By a hash of a target's place: the pair of triangles that last hid it from any eye.
  std::array<std::optional<TriangleId>, 256> suspects_{};
};

}  // namespace tickproof
