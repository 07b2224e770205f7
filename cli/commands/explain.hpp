#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType explain_command();

}  // namespace tickproof::cli
