#include "cli/commands/all.hpp"

namespace tickproof::cli {

std::vector<CommandType> all_commands() {
  std::vector<CommandType> commands;
  commands.push_back(run_command());
  commands.push_back(check_command());
  commands.push_back(bless_command());
  commands.push_back(diff_command());
  commands.push_back(verify_command());
  commands.push_back(inspect_command());
  commands.push_back(explain_command());
  commands.push_back(report_command());
  commands.push_back(init_command());
  commands.push_back(sweep_command());
  commands.push_back(mechanics_command());
  commands.push_back(schema_command());
  commands.push_back(audit_command());
  commands.push_back(hunt_command());
  return commands;
}

}  // namespace tickproof::cli
