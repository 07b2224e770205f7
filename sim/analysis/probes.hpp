// Questions about a world that leave it as it is.
#pragma once

#include "sim/world/world.hpp"

namespace tickproof {

struct RayAnswer {
  std::string name;  ///< Of the actor or solid, or "triangle 812".
  Obstacle::Kind kind = Obstacle::Kind::triangle;
  Vec3 place;
  double distance = 0;
};

/// The first thing that a segment touches: the level, a solid, or if `with_actors` a living actor
/// other than `ignored`. As with shots, a wall wins a tie with an actor.
std::optional<RayAnswer> probe_ray(const World& world, const Vec3& from, const Vec3& to,
                                   bool with_actors, ActorId ignored = kNobody);

struct AimAnswer {
  Event aim;                      ///< The `aim` event that firing would make.
  std::vector<Decision> reasons;  ///< Each target's fate.
};

/// What an actor's auto-aim would do now, facing `look` ([yaw, pitch]) if that is given.
AimAnswer probe_aim(World world, ActorId shooter, const std::optional<Vec2>& look);

}  // namespace tickproof
