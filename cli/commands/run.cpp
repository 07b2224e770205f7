#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "cli/output/cases.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/run/stored_level.hpp"
#include "sim/verify/summary.hpp"

namespace tickproof::cli {
namespace {

constexpr std::size_t kShownLines = 12;

class Run final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return scenario_.with({{"-o,--output", &output_, "Write the result here", "RUN.h5"},
                           {"--compress", &compress_, "Compress it, as goldens are"}});
  }

  Outcome run(const Context& context) override {
    const Scenario scenario = scenario_.load(context);
    Summary summary(kShownLines);
    std::vector<Sink*> sinks{&summary};
    std::unique_ptr<Sink> writer;
    if (!output_.empty()) {
      refuse_overwriting(output_, scenario.assets.paths());
      writer = file_writer(output_, compress_ ? Compression::deflate : Compression::none);
      writer = storing_level(std::move(writer), scenario, kResultTriangles);
      sinks.push_back(writer.get());
    }
    const std::vector<Failure> failures = run_scenario(scenario, sinks, context.progress);

    const std::string& description = scenario.setup.settings.description;
    Outcome outcome{.status = failures.empty() ? Status::passed : Status::failed,
                    .text = scenario.file + (description.empty() ? "" : ": " + description) + '\n' +
                            summary.text(),
                    .report = summary.report()};
    if (writer) outcome.text += fmt::format("wrote {}\n", output_);
    Value::List lines;
    for (const Failure& failure : failures) {
      lines.emplace_back(failure.line());
      if (lines.size() <= kShownLines) outcome.text += fmt::format("FAIL {}\n", failure.line());
    }
    outcome.text += verdict_text(scenario.expectations.size(), failures.size());
    outcome.report.set("scenario", scenario.file);
    outcome.report.set("passed", failures.empty());
    outcome.report.set("failures", std::move(lines));
    return outcome;
  }

 private:
  ScenarioArguments scenario_;
  std::string output_;
  bool compress_ = false;
};

}  // namespace

CommandType run_command() {
  return {"run", "Run a scenario, check its expectations and print a summary",
          std::make_unique<Run>()};
}

}  // namespace tickproof::cli
