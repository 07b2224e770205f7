#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// The mechanics that ship with tickproof. Add your own to a copy.
Registry builtin_mechanics();

}  // namespace tickproof
