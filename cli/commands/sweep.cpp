#include <fmt/core.h>

#include "cli/commands/all.hpp"
#include "sim/analysis/sweep/results.hpp"
#include "sim/base/digest.hpp"
#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/mechanics/builtin.hpp"

namespace tickproof::cli {
namespace {

constexpr std::size_t kShownPoints = 3;

/// The least, mean and greatest of the values that are not NaN; null if there are none.
Value spread_of(const Reals& values) {
  double least = kInfinity;
  double most = -kInfinity;
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
    sum += value;
    ++count;
  }
  if (count == 0) return {};
  return Value::Map{{"min", least}, {"mean", sum / count}, {"max", most}};
}

void describe_metrics(const sweep::Sweep& sweep, const Arrays& all, Outcome& outcome) {
  Value::Map spreads;
  outcome.text += fmt::format("  {:<16} {:>12} {:>12} {:>12}\n", "", "min", "mean", "max");
  for (const sweep::Metric& metric : sweep.metrics()) {
    const Value spread = spread_of(all.find(metric.name)->column.as<Reals>());
    spreads.emplace_back(metric.name, spread);
    outcome.text += fmt::format("  {:<16}", metric.name);
    for (const char* key : {"min", "mean", "max"}) {
      outcome.text += spread.is_null() ? fmt::format(" {:>12}", "-")
                                       : fmt::format(" {:>12.6g}", spread.find(key)->number());
    }
    outcome.text += '\n';
  }
  outcome.report.set("metrics", std::move(spreads));
}

/// Shows the first few points that have a text in that array, and counts them all.
std::size_t describe_reasons(const sweep::Plan& plan, const Arrays& all, const std::string& array,
                             const char* label, Outcome& outcome) {
  const auto& reasons = all.find(array)->column.as<Texts>();
  Value::List shown;
  std::size_t count = 0;
  for (std::size_t point = 0; point < reasons.size(); ++point) {
    if (reasons[point] == 0 || ++count > kShownPoints) continue;
    Value::Map values;
    std::vector<std::string> settings;
    for (const Override& change : plan.changes(point)) {
      values.emplace_back(change.path, change.value);
      settings.push_back(change.path + '=' + change.value.text());
    }
    const std::string& reason = all.texts[reasons[point]];
    outcome.text += fmt::format("{} at {}\n  {}\n", label, joined(settings, " "), reason);
    shown.emplace_back(Value::Map{{"set", values}, {"reason", reason}});
  }
  outcome.report.set(array + 's', count);
  outcome.report.set("first_" + array + 's', std::move(shown));
  return count;
}

/// So that a store is not resumed after an edit. A user's C++ mechanic is part of this program.
sweep::Fingerprints fingerprints(const Context& context) {
  // Unlike argv[0], this is the running file even if a build has replaced it since. Linux only.
  constexpr const char* kThisProgram = "/proc/self/exe";
  sweep::Fingerprints all = context.fingerprints;
  const Registry builtin = builtin_mechanics();
  std::string program;
  for (const auto& type : context.registry->types()) {
    const auto is_it = [&](const auto& known) { return known->key == type->key; };
    if (all.contains(type->key) || std::ranges::any_of(builtin.types(), is_it)) continue;
    if (program.empty()) program = Digest().add(read_file(kThisProgram, limits::kDataBytes)).hex();
    all[type->key] = "program:" + program;
  }
  return all;
}

class SweepCommand final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return scenario_.with(
        {{"--vary", &varied_, "One axis of the grid: 1,2,5 or START:STOP:STEP, stop included",
          "PATH=SPEC"},
         {"--points", &points_, "A table of points, with a column for each path", "POINTS.csv"},
         {"--metric", &formulas_, "Also measure this, such as peak='max(player.z)'",
          "NAME=FORMULA"},
         {"-o,--output", &output_, "Keep the results here. The same command resumes", "SWEEP.h5"},
         {"-j,--jobs", &workers_, "Points to run at once; default: every core", "N"}});
  }

  Outcome run(const Context& context) override {
    Scenario scenario = scenario_.load(context);
    std::vector<sweep::Metric> metrics = parse_metrics(scenario);
    const sweep::Sweep sweep(std::move(scenario), plan(), std::move(metrics),
                             fingerprints(context));
    sweep::Results results(sweep, output_);
    const std::size_t size = sweep.plan().size();
    const std::size_t resumed = size - results.pending().size();
    results.complete(sweep, {.workers = workers_, .progress = context.progress});

    const Arrays& all = results.arrays();
    Outcome outcome{
        .text = fmt::format("{}: {}", scenario_.file, counted(size, "point")),
        .report = Value::Map{{"scenario", scenario_.file}, {"points", size}, {"resumed", resumed}}};
    outcome.text += resumed > 0 ? fmt::format(", {} from {}\n", resumed, output_) : "\n";
    describe_metrics(sweep, all, outcome);
    const std::size_t failed = describe_reasons(sweep.plan(), all, "failure", "FAIL", outcome);
    const std::size_t errors = describe_reasons(sweep.plan(), all, "error", "ERROR", outcome);
    outcome.text += fmt::format("{} met the expectations, {} did not, {} could not be run\n",
                                size - failed - errors, failed, errors);
    if (!output_.empty()) outcome.text += fmt::format("the results are in {}\n", output_);
    // Where expectations stop holding is what a sweep measures, so that is no failure.
    outcome.status = errors == 0 ? Status::passed : Status::failed;
    outcome.report.set("passed", errors == 0);
    return outcome;
  }

 private:
  [[nodiscard]] sweep::Plan plan() const {
    if (varied_.empty() && points_.empty())
      throw InputError("say what to sweep, with --vary PATH=SPEC or --points POINTS.csv");
    std::vector<sweep::Varied> grid;
    grid.reserve(varied_.size());
    double points = 1;
    for (const std::string& assignment : varied_) {
      points *=
          static_cast<double>(grid.emplace_back(sweep::Varied::parse(assignment, points)).size());
    }
    return {points_.empty() ? std::vector<sweep::Varied>() : sweep::read_points(points_),
            std::move(grid)};
  }

  [[nodiscard]] std::vector<sweep::Metric> parse_metrics(const Scenario& scenario) const {
    std::vector<sweep::Metric> metrics;
    metrics.reserve(formulas_.size());
    for (const std::string& assignment : formulas_) {
      const std::size_t equals = assignment.find('=');
      if (equals == std::string::npos)
        throw InputError(fmt::format("a metric is NAME=FORMULA, not '{}'", assignment));
      metrics.push_back(sweep::Metric::parse(std::string(trimmed(assignment.substr(0, equals))),
                                             assignment.substr(equals + 1), scenario));
    }
    return metrics;
  }

  ScenarioArguments scenario_;
  std::vector<std::string> varied_;
  std::vector<std::string> formulas_;
  std::string points_;
  std::string output_;
  std::size_t workers_ = 0;
};

}  // namespace

CommandType sweep_command() {
  return {"sweep", "Run a scenario over a grid or table of values, resumably",
          std::make_unique<SweepCommand>()};
}

}  // namespace tickproof::cli
