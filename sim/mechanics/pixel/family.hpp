// The mechanics of the pixel world. They meet through the Arena (arena.hpp), never directly.
#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof::pixel {

MechanicType terrain_type();
MechanicType fall_type();
MechanicType walk_type();
MechanicType shotgun_type();
MechanicType grenade_type();
MechanicType dynamite_type();
MechanicType mine_type();
MechanicType placed_mine_type();
MechanicType airstrike_type();
MechanicType girder_type();
MechanicType shovel_type();
MechanicType fire_punch_type();
MechanicType kamikaze_type();
MechanicType rope_type();
MechanicType projectiles_type();
MechanicType match_type();

/// The terrain starts first. Projectiles follow the weapons, so that a shot sets off a mine on the
/// same tick, and the match comes last, to see how each tick ended.
inline void add_family(std::vector<MechanicType>& types) {
  for (const auto make :
       {terrain_type, fall_type, walk_type, shotgun_type, grenade_type, dynamite_type, mine_type,
        placed_mine_type, airstrike_type, girder_type, shovel_type, fire_punch_type, kamikaze_type,
        rope_type, projectiles_type, match_type}) {
    MechanicType& type = types.emplace_back(make());
    type.family = "pixel";
    type.world = WorldKind::pixel;
  }
}

}  // namespace tickproof::pixel
