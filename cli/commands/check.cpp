#include <fmt/core.h>

#include <algorithm>

#include "cli/commands/all.hpp"
#include "cli/output/cases.hpp"
#include "cli/output/junit.hpp"
#include "sim/report/failures.hpp"

namespace tickproof::cli {
namespace {

class SuiteCommand : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {
        {"PATH", &options_.paths, "Scenario files or folders (default: scenarios)"},
        {"--golden", &options_.golden_folder, "Where the goldens are (default: beside 'scenarios')",
         "DIR"},
        {"-j,--jobs", &options_.workers, "Scenarios to run at once (default: every core)", "N"}};
  }

 protected:
  const SuiteOptions& options(const Context& context) {
    options_.registry = context.registry;
    options_.progress = context.progress;
    return options_;
  }

 private:
  SuiteOptions options_;
};

class Check final : public SuiteCommand {
 public:
  std::vector<Argument> arguments() override {
    std::vector<Argument> all = SuiteCommand::arguments();
    all.push_back({"--junit", &junit_, "Also write the results as JUnit XML", "FILE"});
    all.push_back({"--report", &reports_, "Write a page that replays each failure here", "DIR"});
    return all;
  }

  Outcome run(const Context& context) override {
    SuiteResult result = check_suite(options(context));
    if (!reports_.empty()) write_failure_reports(result, reports_, options(context));
    if (!junit_.empty()) {
      for (const CaseResult& one : result.cases)
        refuse_overwriting(junit_, std::array{one.name, one.golden});
      write_junit(junit_, result);
    }
    return {.status = result.status(),
            .text = cases_text(result) + tally_text(result, "passed", "failed"),
            .report = result.report()};
  }

 private:
  std::string junit_;
  std::string reports_;
};

class Bless final : public SuiteCommand {
 public:
  Outcome run(const Context& context) override {
    const SuiteResult result = bless_suite(options(context));
    const auto written = std::ranges::count(result.cases, true, &CaseResult::written);
    const auto passed = std::ranges::count(result.cases, Status::passed, &CaseResult::status);
    const auto orphans = std::ranges::count(result.cases, true, &CaseResult::is_orphan);
    return {.status = result.status(),
            .text = cases_text(result) + fmt::format("{} written, {} unchanged, {} refused\n",
                                                     written, passed - written - orphans,
                                                     std::ssize(result.cases) - passed),
            .report = result.report()};
  }
};

}  // namespace

CommandType check_command() {
  return {"check", "Run scenarios against their expectations and goldens",
          std::make_unique<Check>()};
}

CommandType bless_command() {
  return {"bless", "Write the goldens that are missing or have changed", std::make_unique<Bless>()};
}

}  // namespace tickproof::cli
