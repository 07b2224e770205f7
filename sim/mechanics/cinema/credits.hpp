#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType credits_type();

}  // namespace tickproof
