#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType melee_type();

}  // namespace tickproof
