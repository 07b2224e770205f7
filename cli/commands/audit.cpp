#include "sim/analysis/audit/audit.hpp"

#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "sim/analysis/hunt/hunt.hpp"
#include "sim/base/text.hpp"

namespace tickproof::cli {
namespace {

class Audit final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {
        {"PATH", &options_.paths, "A scenario, or files and folders (default: scenarios)"},
        {"--set", &assignments_, "Override a value; may be repeated", "PATH=VALUE"},
        {"--rate", &rates_, "Try this tick rate as well as half and double; may be repeated", "HZ"},
        {"--no-nudges", &no_nudges_, "Only look for findings: no margins or coverage"},
        {"-j,--jobs", &options_.workers, "Runs at once (default: every core)", "N"}};
  }

  Outcome run(const Context& context) override {
    for (const std::string& text : assignments_)
      options_.overrides.push_back(Override::parse(text));
    for (const std::string& text : rates_) {
      const std::optional<double> rate = parse_number(text);
      if (!rate) throw InputError(fmt::format("--rate must be a number, not '{}'", text));
      options_.rates.push_back(*rate);
    }
    options_.nudges = !no_nudges_;
    options_.registry = context.registry;
    options_.progress = context.progress;
    const AuditResult result = audit(options_);
    return {.status = result.status(), .text = result.text(), .report = result.report()};
  }

 private:
  AuditOptions options_;
  std::vector<std::string> assignments_;
  std::vector<std::string> rates_;
  bool no_nudges_ = false;
};

class Hunt final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return scenario_.with(
        {{"-o,--output", &options_.output, "Write what is found here, as a scenario", "FOUND.toml"},
         {"--runs", &runs_, "How many runs to try (default: as in [hunt], or 1000)", "N"},
         {"--seed", &seed_, "Use this in place of the scenario's seed", "N"},
         {"-j,--jobs", &options_.workers, "Runs at once (default: every core)", "N"}});
  }

  Outcome run(const Context& context) override {
    if (!runs_.empty()) scenario_.assignments.push_back("hunt.runs=" + runs_);
    if (!seed_.empty()) scenario_.assignments.push_back("seed=" + seed_);
    options_.progress = context.progress;
    const HuntResult result = hunt(scenario_.load(context), options_);
    return {.status = result.find ? Status::failed : Status::passed,
            .text = result.text(),
            .report = result.report()};
  }

 private:
  ScenarioArguments scenario_;
  HuntOptions options_;
  std::string runs_;
  std::string seed_;
};

}  // namespace

CommandType audit_command() {
  return {"audit",
          "Look for dependence on tick rate, mirroring, position and order, and for untested "
          "parameters",
          std::make_unique<Audit>()};
}

CommandType hunt_command() {
  return {"hunt", "Search random inputs for one that breaks what must always hold, and shrink it",
          std::make_unique<Hunt>()};
}

}  // namespace tickproof::cli
