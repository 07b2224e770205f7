#pragma once

#include "cli/commands/command.hpp"

namespace tickproof::cli {

CommandType run_command();
CommandType check_command();
CommandType bless_command();
CommandType diff_command();
CommandType verify_command();
CommandType inspect_command();
CommandType explain_command();
CommandType report_command();
CommandType init_command();
CommandType sweep_command();
CommandType mechanics_command();
CommandType schema_command();
CommandType audit_command();
CommandType hunt_command();

/// In the order of the help.
std::vector<CommandType> all_commands();

}  // namespace tickproof::cli
