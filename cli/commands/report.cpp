#include "sim/report/report.hpp"

#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "cli/commands/log_arguments.hpp"
#include "sim/base/files.hpp"
#include "sim/run/logs.hpp"
#include "sim/run/suite.hpp"

namespace tickproof::cli {
namespace {

class Report final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return log_.after(
        {{.names = "RUN",
          .target = &run_,
          .help = "A result, a golden or an engine's CSV log",
          .required = true},
         {"--against", &against_, "Compare with this result, and show it as a ghost", "GOLDEN.h5"},
         {"-o,--output", &output_, "The page to write", "FILE.html", true},
         {"--tick", &tick_, "Open at this tick (default: at the failure)", "N"},
         {"--scenario", &scenario_, "Where to find a level that RUN does not store", "FILE"},
         {"--atol", &tolerance_.absolute, "Allow a log's values to differ by this much", "X"}});
  }

  Outcome run(const Context& context) override {
    refuse_overwriting(output_, std::array{run_, against_});
    if (!has_log()) log_.require_unused();
    const std::optional<Scenario> scenario = find_scenario(context);
    const std::unique_ptr<Source> result =
        is_log_file(run_) && scenario ? std::make_unique<Result>(log_result(
                                            read_log({run_}, log_.format(), *scenario), *scenario))
                                      : open_result_or_log(run_, log_.format(), against_);
    const std::unique_ptr<Source> golden =
        against_.empty() ? nullptr : open_result_or_log(against_, log_.format(), run_);
    if (scenario) refuse_overwriting(output_, scenario->assets.paths());
    const std::string page = report_page(
        *result, {.title = run_,
                  .against = golden.get(),
                  .against_title = against_,
                  .scenario = scenario ? &*scenario : nullptr,
                  .differences = log_differences(),
                  .tick = tick_ == kUnset ? std::nullopt : std::optional(static_cast<Tick>(tick_)),
                  .progress = context.progress});
    write_file(output_, page);
    return {.text = fmt::format("wrote {}\n", output_),
            .report = Value::Map{{"output", output_}, {"bytes", page.size()}}};
  }

 private:
  static constexpr std::size_t kUnset = SIZE_MAX;

  [[nodiscard]] bool has_log() const { return is_log_file(run_) || is_log_file(against_); }

  [[nodiscard]] std::optional<Differences> log_differences() const {
    if (has_log() && !against_.empty()) {
      return diff_logs(run_, against_, log_.format(), tolerance_).cases.front().differences;
    }
    if (tolerance_.absolute != 0) throw InputError("--atol applies only to comparing a log");
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Scenario> find_scenario(const Context& context) const {
    if (!scenario_.empty()) return load_scenario(scenario_, context.registry);
    const std::filesystem::path beside = scenario_of_golden(run_);
    if (beside.empty()) return std::nullopt;
    try {
      return load_scenario(beside.string(), context.registry);
    } catch (const InputError&) {
      return std::nullopt;  // Nobody asked for it, and the page says if it lacks the level.
    }
  }

  std::string run_, against_, output_, scenario_;
  std::size_t tick_ = kUnset;
  Tolerance tolerance_;
  LogArguments log_;
};

}  // namespace

CommandType report_command() {
  return {"report", "Write one offline page that replays a result", std::make_unique<Report>()};
}

}  // namespace tickproof::cli
