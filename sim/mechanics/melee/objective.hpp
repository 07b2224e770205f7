#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType objective_type();

}  // namespace tickproof
