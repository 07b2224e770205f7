// The mechanics of the pixel world. They meet through the Arena (arena.hpp), never directly.
#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof::pixel {

MechanicType terrain_type();
MechanicType fall_type();
MechanicType walk_type();
MechanicType shotgun_type();

/// The terrain starts first.
inline void add_family(Registry& registry) {
  for (const auto make : {terrain_type, fall_type, walk_type, shotgun_type}) {
    MechanicType type = make();
    type.family = "pixel";
    type.world = WorldKind::pixel;
    registry.add(std::move(type));
  }
}

}  // namespace tickproof::pixel
