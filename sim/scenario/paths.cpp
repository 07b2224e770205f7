#include "sim/scenario/paths.hpp"

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

std::optional<PathFacts> facts_in(const Params& params, std::span<const std::string> keys) {
  // Declaring binds members without changing them.
  const Fields fields(const_cast<Params&>(params));
  const Field* field = keys.empty() ? nullptr : fields.find(keys.front());
  if (field == nullptr) return std::nullopt;
  const auto inner = static_cast<std::size_t>(field->codec->list_depth) + 1;
  PathFacts facts{.unit = std::string(field->unit),
                  .is_nested = field->codec->shape == Shape::table};
  if (facts.is_nested && keys.size() > inner)
    facts.unit = facts_in(*field->codec->make_table(), keys.subspan(inner)).value_or(facts).unit;
  return facts;
}

/// All that has parameters, by the start of their paths.
std::vector<std::pair<std::string, const Params*>> owners_in(const Scenario& scenario) {
  const Setup& setup = scenario.setup;
  std::vector<std::pair<std::string, const Params*>> owners;
  owners.reserve(setup.mechanics.size() + setup.actors.size());
  for (const MechanicSetup& used : setup.mechanics) {
    owners.emplace_back(used.actor == kNobody ? used.name : used.name + '.' + used.type->key,
                        &used.params());
  }
  for (const ActorSetup& actor : setup.actors) owners.emplace_back(actor.name, &actor);
  owners.emplace_back("level", &scenario.level);
  for (std::size_t i = 0; i < setup.inputs.size(); ++i)
    owners.emplace_back("input." + std::to_string(i), &setup.inputs[i]);
  for (std::size_t i = 0; i < scenario.expectations.size(); ++i)
    owners.emplace_back("expect." + std::to_string(i), &scenario.expectations[i]);
  return owners;
}

}  // namespace

std::optional<PathFacts> facts_about(const Scenario& scenario, std::string_view path) {
  const std::vector<std::string> parts = split(path, '.');
  const std::span<const std::string> keys(parts);
  const auto owners = owners_in(scenario);
  for (std::size_t length = keys.size() - 1; length > 0; --length) {
    const std::string pattern = joined(keys.first(length), ".");
    for (const auto& [name, params] : owners) {
      if (!matches_glob(pattern, name)) continue;
      if (auto facts = facts_in(*params, keys.subspan(length))) return facts;
    }
  }
  return facts_in(scenario.setup.settings, keys);
}

}  // namespace tickproof
