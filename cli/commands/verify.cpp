#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "cli/commands/log_arguments.hpp"
#include "cli/output/cases.hpp"
#include "cli/output/junit.hpp"
#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/report/report.hpp"
#include "sim/run/logs.hpp"
#include "sim/run/stored_level.hpp"
#include "sim/verify/log_judge.hpp"

namespace tickproof::cli {
namespace {

std::string description_of(const Log& log) {
  const std::vector<double> ticks = log.ticks();
  std::string text =
      fmt::format("{}: {} of {}, from {} to {}\n", log.file.text(), joined(log.columns, ", "),
                  counted(log.tracks.size(), "actor"), moment_text(ticks.front(), log.clock),
                  moment_text(ticks.back(), log.clock));
  if (!log.unread.empty()) text += fmt::format("  not read: {}\n", joined(log.unread, ", "));
  for (const LogRows& rows : log.rows) {
    text += fmt::format("{}: {}\n", rows.file.text(), counted(rows.table.rows(), "row"));
  }
  return text;
}

class Verify final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return format_.after(scenario_.with(
        {{"--log", &files_.trajectory, "The engine's trajectory", "LOG.csv", true},
         {"--events", &files_.events, "Its events", "EVENTS.csv"},
         {"--hits", &files_.hits, "Its hits", "HITS.csv"},
         {"-o,--output", &output_, "Write the log as a result, for report or Python", "RUN.h5"},
         {"--junit", &junit_, "Write a JUnit report here", "FILE"},
         {"--report", &page_, "Write a page that replays the log, with its failures", "FILE.html"},
         {"--allow-outside", &allow_outside_, "Accept actors that start outside the level"}}));
  }

  Outcome run(const Context& context) override {
    const Scenario scenario = scenario_.load(context);
    if (scenario.expectations.empty()) {
      throw InputError(Place::named(scenario.file), "there is no [[expect]] to verify");
    }
    std::vector<std::string> inputs = scenario.assets.paths();
    inputs.insert(inputs.end(), {files_.trajectory, files_.events, files_.hits});
    for (const std::string& output : {output_, junit_, page_}) refuse_overwriting(output, inputs);

    LogFormat format = format_.format();
    format.allow_outside = allow_outside_;
    const Log log = read_log(files_, format, scenario);
    const std::vector<Failure> failures =
        judge_log(log, scenario.expectations, outline_of(scenario.setup));
    CaseResult result{.name = scenario.file};
    for (const Failure& failure : failures) result.fail(failure.line());

    if (!output_.empty()) write_result(log, scenario, context);
    if (!page_.empty()) write_page(log, scenario, failures, context);
    if (!junit_.empty()) write_junit(junit_, {{result}});
    std::string text = description_of(log);
    for (const std::string& output : {output_, page_}) {
      if (!output.empty()) text += fmt::format("wrote {}\n", output);
    }
    for (const std::string& message : result.messages) text += fmt::format("FAIL {}\n", message);
    const bool passed = result.status == Status::passed;
    text += verdict_text(scenario.expectations.size(), failures.size());
    return {.status = result.status,
            .text = text,
            .report = Value::Map{
                {"scenario", scenario.file},
                {"log", files_.trajectory},
                {"columns", Value::List(log.columns.begin(), log.columns.end())},
                {"passed", passed},
                {"failures", Value::List(result.messages.begin(), result.messages.end())}}};
  }

 private:
  void write_result(const Log& log, const Scenario& scenario, const Context& context) const {
    const std::unique_ptr<Sink> writer =
        storing_level(file_writer(output_, Compression::none), scenario, kResultTriangles);
    replay(log_result(log, scenario), std::array{writer.get()}, context.progress);
  }

  void write_page(const Log& log, const Scenario& scenario, const std::vector<Failure>& failures,
                  const Context& context) const {
    write_file(page_, report_page(log_result(log, scenario), {.title = files_.trajectory,
                                                              .scenario = &scenario,
                                                              .failures = failures,
                                                              .progress = context.progress}));
  }

  ScenarioArguments scenario_;
  LogArguments format_;
  LogFiles files_;
  std::string output_;
  std::string junit_;
  std::string page_;
  bool allow_outside_ = false;
};

}  // namespace

CommandType verify_command() {
  return {"verify", "Check a scenario's expectations on an engine's own log",
          std::make_unique<Verify>()};
}

}  // namespace tickproof::cli
