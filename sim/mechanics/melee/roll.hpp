#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType roll_type();

}  // namespace tickproof
