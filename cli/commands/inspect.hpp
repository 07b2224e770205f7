#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType inspect_command();

}  // namespace tickproof::cli
