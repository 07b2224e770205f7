#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType autoaim_type();

}  // namespace tickproof
