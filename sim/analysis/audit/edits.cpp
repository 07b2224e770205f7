#include "sim/analysis/audit/edits.hpp"

#include <algorithm>

namespace tickproof::auditing {
namespace {

void count_in_seconds(Setup& setup) {
  edit_inputs(setup, [&](Input& input) {
    if (input.tick) input.at = setup.settings.clock().seconds(*input.tick - 1);
    input.tick.reset();
  });
}

}  // namespace

void edit_mechanics(Scenario& scenario, const TableVisitor& edit) {
  for (MechanicSetup& mechanic : scenario.setup.mechanics) {
    auto edited = std::make_shared<Cloned<Mechanic>>(*mechanic.prototype);
    if (!edit_params(**edited, edit)) continue;
    mechanic.prototype = std::move(edited);
    mechanic.checked = false;
  }
  // Inputs are kept out of the checks: rounding may have left one that is held for no time.
  std::vector<Input> inputs = std::exchange(scenario.setup.inputs, {});
  scenario = with_overrides(std::move(scenario), {});
  scenario.setup.inputs = std::move(inputs);
}

void edit_inputs(Setup& setup, const std::function<void(Input&)>& edit) {
  for (Input& input : setup.inputs) {
    if (!input.rows) {
      edit(input);
      continue;
    }
    auto rows = std::make_shared<std::vector<Input>>(*input.rows);
    std::ranges::for_each(*rows, edit);
    input.rows = std::move(rows);
  }
}

Scenario at_tick_rate(Scenario scenario, double rate) {
  count_in_seconds(scenario.setup);
  scenario.setup.settings.tick_rate = rate;
  return scenario;
}

Scenario snapped(Scenario scenario, Clock grid) {
  const auto moment = [&](double time) { return grid.seconds(grid.tick_at(time)); };
  const auto wait = [&](double time) { return grid.seconds(grid.ticks_in(time)); };
  const TableVisitor snap = [&](const Fields& fields, Value& table, const std::string& /*path*/) {
    for (const Field& field : fields.all()) {
      Value* value = table.find(field.name);
      if (value == nullptr || field.unit != "s") continue;
      const bool is_moment = field.name == "at" || field.name == "until";
      for_each_item(*value, limits::kNesting, "", [&](Value& time, const std::string& /*path*/) {
        if (time.is_number()) time = is_moment ? moment(time.number()) : wait(time.number());
      });
    }
  };
  edit_mechanics(scenario, snap);
  count_in_seconds(scenario.setup);
  edit_inputs(scenario.setup, [&](Input& input) { edit_params(input, snap); });
  scenario.setup.settings.duration = wait(scenario.setup.settings.duration);
  return scenario;
}

Scenario reordered(Scenario scenario) {
  Setup& setup = scenario.setup;
  std::ranges::reverse(setup.actors);
  for (MechanicSetup& mechanic : setup.mechanics) {
    if (mechanic.actor == kNobody) continue;
    mechanic.actor = static_cast<ActorId>(setup.actors.size() - 1 - mechanic.actor);
  }
  return scenario;
}

Scenario without(Scenario scenario, std::vector<std::string> keys) {
  const auto is_out = [&](const std::string& key) { return std::ranges::count(keys, key) > 0; };
  for (std::size_t known = 0; std::exchange(known, keys.size()) < keys.size();) {
    for (const auto& type : scenario.registry->types()) {
      if (!is_out(type->key) && std::ranges::any_of(type->needs, is_out)) keys.push_back(type->key);
    }
  }
  std::erase_if(scenario.setup.mechanics, [&](auto& used) { return is_out(used.type->key); });
  return scenario;
}

}  // namespace tickproof::auditing
