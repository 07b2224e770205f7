#pragma once

#include "sim/mechanics/aim/rule.hpp"
#include "sim/world/world.hpp"

namespace tickproof::aim {

inline Target as_target(const World& world, ActorId id) {
  const Actor& actor = world.actor(id);
  return {.centre = actor.position, .size = actor.size, .id = id, .rank = actor.rank};
}

/// Tells the world each other actor's fate under one shot, and by how much.
void explain_lock(World& world, ActorId shooter, const Rule& rule, const View& view,
                  const std::optional<Lock>& lock);

}  // namespace tickproof::aim
