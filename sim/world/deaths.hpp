#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// The `detail` of the `death` of an actor that has dropped out of that kind of world.
constexpr const char* death_by_leaving(WorldKind world) {
  return world == WorldKind::pixel ? "drowned" : "fell";
}

}  // namespace tickproof
