#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType leaves_type();

}  // namespace tickproof
