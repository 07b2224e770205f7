#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// Every table that a scenario may hold, from its declaration: a list with one entry for each of
/// "settings", "level", "actor", "input" and "expect", and then one for each mechanic.
Value reference(const Registry& registry);

}  // namespace tickproof
