#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

/// Fills the arguments of the command that `argv` names, and returns it; null after printing the
/// help or the version. Throws an InputError for bad usage.
Command* parse_arguments(int argc, const char* const* argv, std::vector<CommandType>& commands,
                         bool& json);

}  // namespace tickproof::cli
