#include "sim/analysis/hunt/hunt.hpp"

#include <fmt/core.h>

#include <atomic>

#include "sim/analysis/hunt/found.hpp"
#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/run/run.hpp"

namespace tickproof {
namespace {

namespace fs = std::filesystem;
using namespace hunting;

/// A find is worth nothing unless it fails when it is read back.
void confirm(const Find& find, const Scenario& scenario, const HuntOptions& options) {
  const std::string file = options.output.empty() ? "found.toml" : options.output;
  const Scenario found = parse_scenario(find.scenario, file, scenario.registry);
  if (!run_scenario(found, {}, options.progress).empty()) return;
  throw InputError(
      Place::named(scenario.file),
      fmt::format("a run broke something, but not when it was repeated, so some mechanic keeps "
                  "state outside its own members. What broke: {}",
                  find.failure));
}

Find describe(const Trial& trial, const Catch& raw, const HuntOptions& options) {
  constexpr std::array kKinds{"expectation", "invariant", "fell", "not_finite"};
  const Catch caught = shrink(trial, raw);
  const fs::path folder = options.output.empty() ? "" : fs::absolute(options.output).parent_path();
  Find find{.kind = kKinds.at(static_cast<std::size_t>(caught.breach.kind)),
            .failure = caught.breach.text,
            .tick = caught.breach.tick,
            .inputs_before_shrinking = raw.plan.size(),
            .scenario = found_scenario(trial, caught, folder)};
  for (const Input& input : caught.plan) {
    Value& table = find.inputs.emplace_back(write_params(input));
    std::erase_if(table.as<Value::Map>(), [](auto& key) { return key.first == "may_refuse"; });
  }
  return find;
}

}  // namespace

HuntResult hunt(const Scenario& scenario, const HuntOptions& options) {
  const std::vector<Driver> drivers = drivers_of(scenario);
  std::optional<PendingFile> output;  // Opened now, so that a wrong path wastes no search.
  if (!options.output.empty()) {
    refuse_overwriting(options.output, scenario.assets.paths());
    output.emplace(options.output);
  }
  std::atomic<std::size_t> done = 0;
  const auto heartbeat = [&] {
    if (options.progress) options.progress(done, static_cast<std::size_t>(scenario.hunt.runs));
  };
  const Trial trial(scenario, heartbeat);
  const Search searched =
      search(trial, drivers, options.workers, [&](std::size_t runs) { done = runs; });

  HuntResult result{.scenario = scenario.file,
                    .expectations = trial.scenario().expectations.size(),
                    .runs = searched.runs,
                    .places = searched.places};
  for (const Driver& driver : drivers) {
    result.actors.push_back(scenario.setup.actors[driver.actor].name);
  }
  if (!searched.caught) return result;
  result.find = describe(trial, *searched.caught, options);
  confirm(*result.find, scenario, options);
  if (output) {
    output->append(result.find->scenario);
    output->commit();
    result.find->written_to = options.output;
  }
  return result;
}

std::string HuntResult::text() const {
  constexpr std::size_t kNamed = 4;
  std::string text =
      fmt::format("{}: driving {} against {} and the built-in invariants\n", scenario,
                  actors.size() <= kNamed ? joined(actors, ", ") : counted(actors.size(), "actor"),
                  counted(expectations, "expectation"));
  if (!find) {
    return text + fmt::format("nothing found in {}, which reached {}\n", counted(runs, "run"),
                              counted(places, "place"));
  }
  text += fmt::format("FOUND {}\n", find->failure);
  text += runs == 0
              ? "the scenario breaks this as it stands\n"
              : fmt::format("on run {}; shrunk from {} to {}:\n", runs,
                            counted(find->inputs_before_shrinking, "input"), find->inputs.size());
  for (const Value& input : find->inputs) text += fmt::format("  {}\n", input.text());
  if (find->kind == "fell") text += "if falling is part of the game, set may_fall in [hunt]\n";
  if (!find->written_to.empty()) text += fmt::format("wrote {}\n", find->written_to);
  return text;
}

Value HuntResult::report() const {
  Value report = Value::Map{{"scenario", scenario},
                            {"passed", !find},
                            {"found", find.has_value()},
                            {"actors", Value::List(actors.begin(), actors.end())},
                            {"expectations", expectations},
                            {"runs", runs},
                            {"places", places}};
  if (!find) return report;
  report.set("kind", find->kind);
  report.set("failure", find->failure);
  report.set("tick", find->tick);
  report.set("inputs", find->inputs);
  report.set("inputs_before_shrinking", find->inputs_before_shrinking);
  report.set("toml", find->scenario);
  if (!find->written_to.empty()) report.set("output", find->written_to);
  return report;
}

}  // namespace tickproof
