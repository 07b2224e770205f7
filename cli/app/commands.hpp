#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

/// In the order of the help.
std::vector<CommandType> all_commands();

}  // namespace tickproof::cli
