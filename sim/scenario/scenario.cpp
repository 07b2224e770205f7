#include "sim/scenario/scenario.hpp"

#include <algorithm>

#include "sim/scenario/document.hpp"
#include "sim/scenario/level_cache.hpp"
#include "sim/scenario/nodes.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/verify/tolerance.hpp"
#include "sim/world/recording.hpp"

namespace tickproof {
namespace {

void complete_mechanic(MechanicSetup& mechanic, Assets& assets) {
  validate_params(mechanic.params(), *mechanic.written);
  auto loaded = std::make_shared<Cloned<Mechanic>>(*mechanic.prototype);
  try {
    (*loaded)->load(assets);
  } catch (const FieldError& error) {
    throw_at(*mechanic.written, error);
  }
  mechanic.prototype = std::move(loaded);
  mechanic.checked = true;
}

/// Checks what must hold between values, and loads whatever is not loaded yet.
void complete(Scenario& scenario) {
  Setup& setup = scenario.setup;
  const Value& document = *scenario.written;
  validate_params(setup.settings, document);
  for (Input& input : setup.inputs) {
    validate_params(input, input.written);
    if (input.table.empty() || input.rows) continue;
    input.rows = std::make_shared<const std::vector<Input>>(
        read_input_table(input, *scenario.registry, scenario.assets));
  }
  for (const Expectation& expected : scenario.expectations)
    validate_params(expected, expected.written);
  for (MechanicSetup& mechanic : setup.mechanics) {
    if (!mechanic.checked) complete_mechanic(mechanic, scenario.assets);
  }
  check_references(scenario);
  setup.kill_z = scenario.level.kill_z;
  if (setup.level) return;
  const Value* level = document.find("level");
  validate_params(scenario.level, level != nullptr ? *level : document);
  setup.level =
      scenario.levels
          ? scenario.levels->level(scenario.level, scenario.assets)
          : std::make_shared<const Level>(load_triangles(scenario.level, scenario.assets));
  check_actor_tables(scenario);
}

void apply_and_note(Scenario& scenario, std::vector<Override>& overrides) {
  until_accepted(overrides, [&](const Override& change) { apply_override(scenario, change); });
  std::ranges::move(overrides, std::back_inserter(scenario.overrides));
}

void apply_overrides(Scenario& scenario, std::span<const Override> overrides) {
  // The level's go first, since a position may name one of its nodes.
  std::vector<Override> of_level;
  std::ranges::copy_if(overrides, std::back_inserter(of_level), changes_level);
  apply_and_note(scenario, of_level);
  std::vector<Override> others;
  for (const Override& change : overrides) {
    if (changes_level(change)) continue;
    const std::vector<Override> placed = placed_overrides(scenario, change);
    others.insert(others.end(), placed.begin(), placed.end());
    if (placed.empty()) others.push_back(change);
  }
  apply_and_note(scenario, others);
  complete(scenario);
}

/// Fills a scenario that has only its document.
void read_with(Scenario& scenario, std::span<const Override> overrides) {
  if (std::shared_ptr<const Value> placed = with_nodes_placed(scenario, overrides)) {
    scenario.unplaced = std::exchange(scenario.written, std::move(placed));
  }
  read_document(scenario);
  apply_overrides(scenario, overrides);
}

void check_tolerances(const Scenario& scenario) {
  if (scenario.written->find("tolerance") == nullptr) return;
  const Tolerances tolerances(*scenario.written, {});
  const World world(std::make_shared<const Setup>(scenario.setup));
  tolerances.check_names(Recording(world).tables());
}

/// Fills a scenario that has only its file's name, and what to load it with.
Scenario parsed(std::string_view text, Scenario scenario, std::span<const Override> overrides) {
  scenario.written =
      std::make_shared<const Value>(resolve_extends(text, scenario.file, scenario.assets));
  if (scenario.written->as<Value::Map>().empty()) {
    throw InputError(Place::named(scenario.file), "this scenario is empty");
  }
  read_with(scenario, overrides);
  check_tolerances(scenario);
  return scenario;
}

}  // namespace

Scenario load_scenario(const std::string& file, std::shared_ptr<const Registry> registry,
                       std::span<const Override> overrides, Assets assets,
                       std::shared_ptr<LevelCache> levels) {
  const std::string text = assets.read(given_path(file), limits::kScenarioBytes);
  return parsed(text,
                {.file = file,
                 .registry = std::move(registry),
                 .assets = std::move(assets),
                 .levels = std::move(levels)},
                overrides);
}

Scenario parse_scenario(std::string_view text, const std::string& file,
                        std::shared_ptr<const Registry> registry,
                        std::span<const Override> overrides, Assets assets) {
  return parsed(text, {.file = file, .registry = std::move(registry), .assets = std::move(assets)},
                overrides);
}

Scenario with_overrides(Scenario scenario, std::span<const Override> overrides) {
  if (!scenario.unplaced || std::ranges::none_of(overrides, changes_level)) {
    apply_overrides(scenario, overrides);
    return scenario;
  }
  // The nodes may have moved, and with them all that they place.
  std::vector<Override> all = scenario.overrides;
  all.insert(all.end(), overrides.begin(), overrides.end());
  Scenario again{.file = scenario.file,
                 .registry = scenario.registry,
                 .assets = scenario.assets,
                 .written = scenario.unplaced};
  read_with(again, all);
  return again;
}

}  // namespace tickproof
