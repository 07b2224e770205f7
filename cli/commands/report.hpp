#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType report_command();

}  // namespace tickproof::cli
