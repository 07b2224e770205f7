#pragma once

#include <map>

#include "sim/world/mechanic_type.hpp"

namespace tickproof {

/// The whole `tickproof` command, for these mechanics. Returns its exit status.
/// `fingerprints` tell versions apart, by key, of any whose code is not compiled into this program.
int run_command_line(int argc, const char* const* argv, Registry mechanics,
                     std::map<std::string, std::string> fingerprints = {});

}  // namespace tickproof
