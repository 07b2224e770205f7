// The rule of walking: how a box slides, steps, follows the ground and falls.
#pragma once

#include "sim/world/collider.hpp"

namespace tickproof {

struct Gait {
  double step_height = 0;
  double least_floor_normal = 0;  ///< The cosine of the steepest slope that is a floor.
};

/// One walker's way through one tick, in pieces short enough that no stair or gap is skipped.
class Stride {
 public:
  Stride(const World& world, Collider& collider, const Gait& gait, Vec3 start)
      : position(std::move(start)), world_(world), collider_(collider), gait_(gait) {}

  /// Goes `way` over the ground and, while off it, `rise` upward.
  void go(const Vec2& way, double rise);
  /// Finds a floor at most `depth` below, and stands on it.
  void find_ground(double depth);

  Vec3 position;
  std::optional<Obstacle> ground;
  std::optional<Collision> wall;  ///< The first that turned it aside.
  bool landed = false;
  bool hit_ceiling = false;

 private:
  struct Slide {
    Vec3 end;
    std::optional<Collision> wall;
  };
  struct Fall {
    Vec3 end;
    std::optional<Obstacle> ground;
  };

  [[nodiscard]] bool is_floor(const Vec3& normal) const;
  void walk(const Vec2& way);
  void fly(const Vec2& way, double rise);
  void follow_ground(double run, double climbed);
  Slide slide(Vec3 from, const Vec2& way);
  std::optional<Fall> step_over(const Vec2& way, const Slide& blocked);
  Fall fall(Vec3 from, double depth);

  const World& world_;
  Collider& collider_;
  const Gait& gait_;
};

}  // namespace tickproof
