#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType audit_command();
CommandType hunt_command();

}  // namespace tickproof::cli
