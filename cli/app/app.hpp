#pragma once

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// The whole `tickproof` command, for these mechanics. Returns its exit status.
int run_command_line(int argc, const char* const* argv, Registry mechanics);

}  // namespace tickproof
