#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType run_command();

}  // namespace tickproof::cli
