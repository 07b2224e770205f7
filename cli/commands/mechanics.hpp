#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType mechanics_command();
CommandType schema_command();

}  // namespace tickproof::cli
