#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType init_command();

}  // namespace tickproof::cli
