#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType check_command();
CommandType bless_command();

}  // namespace tickproof::cli
