#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType water_type();

}  // namespace tickproof
