#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

MechanicType cutscene_type();

}  // namespace tickproof
