#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType circle_type();

}  // namespace tickproof
