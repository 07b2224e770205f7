#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType walk_type();

}  // namespace tickproof
