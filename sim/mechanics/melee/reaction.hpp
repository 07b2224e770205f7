#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType reaction_type();

}  // namespace tickproof
