#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof {
namespace {

/// What follows `head` and a dot in `path`.
std::optional<std::string_view> after(std::string_view path, std::string_view head) {
  if (!path.starts_with(head) || !path.substr(head.size()).starts_with('.')) return std::nullopt;
  return path.substr(head.size() + 1);
}

void set_in_actor(Scenario& scenario, ActorId id, std::string_view path, const Value& value) {
  ActorSetup& actor = scenario.setup.actors[id];
  std::vector<std::string> known = Fields(actor).names();
  for (MechanicSetup& mechanic : scenario.setup.mechanics) {
    if (mechanic.actor != id) continue;
    if (const auto rest = after(path, mechanic.type->key)) {
      set_in_mechanic(mechanic, *rest, value);
      return;
    }
    known.push_back(mechanic.type->key);
  }
  const std::string key(path.substr(0, path.find('.')));
  if (key == "name") throw InputError(value.place, "a name cannot be overridden");
  if (std::ranges::count(known, key) == 0) {
    if (std::ranges::any_of(scenario.registry->types(),
                            [&](auto& type) { return type->key == key; })) {
      throw InputError(value.place, fmt::format("{0} has no '{1}'; give it an [actor.{1}] table",
                                                actor.name, key));
    }
    throw InputError(value.place,
                     fmt::format("{} has no '{}'{}", actor.name, key, suggestion(key, known)));
  }
  set_field(actor, path, value);
}

/// Sets `path` in each actor and placed or world mechanic that `name` matches.
bool set_in_named(Scenario& scenario, std::string_view name, std::string_view path,
                  const Value& value) {
  bool found = false;
  for (ActorId id = 0; id < scenario.setup.actors.size(); ++id) {
    if (!matches_glob(name, scenario.setup.actors[id].name)) continue;
    set_in_actor(scenario, id, path, value);
    found = true;
  }
  for (MechanicSetup& mechanic : scenario.setup.mechanics) {
    if (mechanic.actor != kNobody || !matches_glob(name, mechanic.name)) continue;
    set_in_mechanic(mechanic, path, value);
    found = true;
  }
  return found;
}

/// For "3.at": the fourth entry, and "at".
template <class Entry>
std::pair<Entry&, std::string_view> numbered(std::vector<Entry>& entries, std::string_view path,
                                             const Value& value) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (const auto rest = after(path, std::to_string(i))) return {entries[i], *rest};
  }
  throw InputError(
      value.place,
      fmt::format("give an entry's number and a key; the {} here count from 0", entries.size()));
}

void set_in_input(Scenario& scenario, std::string_view path, const Value& value) {
  const auto [input, key] = numbered(scenario.setup.inputs, path, value);
  if (key == "press") {  // Which decides what other keys there are.
    Value table = write_params(input).written_at(input.written.place);
    table.set("press", value);
    input = read_input(table, *scenario.registry);
  }
  set_field(input, key, value);
  input.rows.reset();
}

[[noreturn]] void refuse_path(const Scenario& scenario, const Override& change) {
  std::vector<std::string> known{"level", "input", "expect", "hunt"};
  for (const ActorSetup& actor : scenario.setup.actors) known.push_back(actor.name);
  for (const MechanicSetup& mechanic : scenario.setup.mechanics) {
    if (mechanic.actor == kNobody) known.push_back(mechanic.name);
  }
  const std::string head = split(change.path, '.').front();
  const bool is_group =
      std::ranges::any_of(known, [&](auto& name) { return after(name, head).has_value(); });
  const std::string name = is_group ? change.path.substr(0, change.path.rfind('.')) : head;
  throw InputError(change.value.place, fmt::format("nothing in {} is named '{}'{}", scenario.file,
                                                   name, suggestion(name, known)));
}

}  // namespace

void set_in_mechanic(MechanicSetup& mechanic, std::string_view path, const Value& value) {
  auto edited = std::make_shared<Cloned<Mechanic>>(*mechanic.prototype);
  set_field(**edited, path, value);
  mechanic.prototype = std::move(edited);
  mechanic.checked = false;
}

Override::Override(std::string to_path, Value new_value)
    : path(std::move(to_path)), value(std::move(new_value)) {
  value.written_at(Place::named(fmt::format("override {}={}", path, value.text())));
}

Override Override::parse(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("an override is PATH=VALUE, not '{}'", assignment));
  }
  return {std::string(trimmed(assignment.substr(0, equals))),
          parse_value(assignment.substr(equals + 1))};
}

void until_accepted(std::span<const Override> overrides,
                    const std::function<void(const Override&)>& apply) {
  for (std::size_t refused_before = overrides.size();;) {
    std::vector<InputError> refusals;
    for (const Override& change : overrides) {
      try {
        apply(change);
      } catch (const InputError& error) {
        refusals.push_back(error);
      }
    }
    if (refusals.empty()) return;
    if (refusals.size() >= refused_before) throw InputError(refusals.front());
    refused_before = refusals.size();
  }
}

void apply_override(Scenario& scenario, const Override& change) {
  const std::string_view path = change.path;
  const Value& value = change.value;
  if (path == "world") throw InputError(value.place, "the kind of world cannot be overridden");
  if (path.find('.') == std::string_view::npos) {
    set_field(scenario.setup.settings, path, value);
    return;
  }
  // Names may hold dots, so the longest that fits wins.
  for (std::size_t dot = path.rfind('.'); dot != 0 && dot != std::string_view::npos;
       dot = path.rfind('.', dot - 1)) {
    if (set_in_named(scenario, path.substr(0, dot), path.substr(dot + 1), value)) return;
  }
  if (const auto in_level = after(path, "level");
      in_level && scenario.setup.settings.world == WorldKind::three_d) {
    set_field(scenario.level, *in_level, value);
    if (*in_level != "kill_z") scenario.setup.level.reset();
  } else if (const auto in_input = after(path, "input")) {
    set_in_input(scenario, *in_input, value);
  } else if (const auto in_expect = after(path, "expect")) {
    const auto [expected, key] = numbered(scenario.expectations, *in_expect, value);
    set_field(expected, key, value);
  } else if (const auto in_hunt = after(path, "hunt")) {
    set_field(scenario.hunt, *in_hunt, value);
  } else {
    refuse_path(scenario, change);
  }
}

}  // namespace tickproof
