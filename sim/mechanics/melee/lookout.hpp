#pragma once

#include "sim/mechanics/melee/senses.hpp"
#include "sim/world/world.hpp"

namespace tickproof::melee {

/// Whom a guard attends to: `current` while it is seen or heard, or else the nearest actor outside
/// its team who is, or else kNobody.
ActorId choose_target(const World& world, ActorId guard, const Senses& senses, ActorId current);

/// What the guard saw and heard of each such actor within twice the range of its senses.
void explain_senses(World& world, ActorId guard, const Senses& senses);

}  // namespace tickproof::melee
