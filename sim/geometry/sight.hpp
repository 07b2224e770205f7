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

  bool hides(const Vec3& point);

 private:
  const Scenery* scenery_;
  Vec3 eye_ = Vec3::Zero();
  std::vector<TriangleView> blockers_;  // Oldest first.
};

}  // namespace tickproof
