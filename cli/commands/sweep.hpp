#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType sweep_command();

}  // namespace tickproof::cli
