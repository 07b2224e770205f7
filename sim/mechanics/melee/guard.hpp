#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType guard_type();

}  // namespace tickproof
