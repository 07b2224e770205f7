#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType diff_command();

}  // namespace tickproof::cli
