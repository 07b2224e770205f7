#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType verify_command();

}  // namespace tickproof::cli
