#include "cli/commands/command.hpp"

namespace tickproof::cli {

std::vector<Argument> ScenarioArguments::with(std::vector<Argument> more) {
  more.insert(more.begin(),
              {{.names = "SCENARIO", .target = &file, .help = "A scenario file", .required = true},
               {"--set", &assignments, "Override a value; may be repeated", "PATH=VALUE"}});
  return more;
}

Scenario ScenarioArguments::load(const Context& context) const {
  std::vector<Override> overrides;
  overrides.reserve(assignments.size());
  for (const std::string& assignment : assignments)
    overrides.push_back(Override::parse(assignment));
  return load_scenario(file, context.registry, overrides);
}

}  // namespace tickproof::cli
