#include "sim/base/text.hpp"
#include "sim/record/stream.hpp"
#include "sim/scenario/document.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {
namespace {

Value& member(Value& table, const std::string& key, const Value& otherwise) {
  Value* found = table.find(key);
  return found != nullptr ? *found : table.set(key, otherwise);
}

void append(Value& document, const std::string& key, Value entry) {
  member(document, key, Value::List()).as<Value::List>().push_back(std::move(entry));
}

void add_mechanic(Value& document, const MechanicSetup& mechanic) {
  Value table = write_params(mechanic.params());
  const std::string& key = mechanic.type->key;
  if (mechanic.type->scope == Scope::actor) {
    document.find("actor")->as<Value::List>()[mechanic.actor].set(key, std::move(table));
  } else if (mechanic.type->scope == Scope::placed) {
    Value::Map& keys = table.as<Value::Map>();
    keys.emplace(keys.begin(), "name", mechanic.name);
    append(document, key, std::move(table));
  } else {
    Value* slot = &document;
    for (const std::string& part : split(key, '.')) slot = &member(*slot, part, Value::Map());
    *slot = std::move(table);
  }
}

}  // namespace

Value resolved(const Scenario& scenario) {
  const Setup& setup = scenario.setup;
  Value document = write_params(setup.settings);
  if (setup.settings.world == WorldKind::three_d)
    document.set("level", write_params(scenario.level));
  for (const ActorSetup& actor : setup.actors) append(document, "actor", write_params(actor));
  for (const MechanicSetup& mechanic : setup.mechanics) add_mechanic(document, mechanic);
  for (const Input& input : setup.inputs) append(document, "input", write_params(input));
  for (const Expectation& expected : scenario.expectations) {
    append(document, "expect", write_params(expected));
  }
  if (const Value* table = scenario.written->find("tolerance")) document.set("tolerance", *table);
  return document;
}

Value provenance(const Scenario& scenario) {
  Value overrides = Value::Map();
  for (const Override& change : scenario.overrides) overrides.set(change.path, change.value);
  const auto& digests = scenario.assets.digests();
  Value attributes =
      Value::Map{{"format_version", kFormatVersion},
                 {"tickproof_version", version()},
                 {"scenario", toml_document(resolved(scenario))},
                 {"overrides", toml_document(overrides)},
                 {"seed", scenario.setup.settings.seed},
                 {"tick_rate", scenario.setup.settings.tick_rate},
                 {"digests", toml_document(Value::Map(digests.begin(), digests.end()))}};
  // Beside the resolved scenario, this tells a changed default from a changed parameter.
  Value written = *scenario.written;
  std::erase_if(written.as<Value::Map>(), [](auto& member) {
    return member.first == "description" || member.first == "expect";
  });
  attributes.set("written", toml_document(written));
  // On its own too, so that comparing equal results need not parse their scenarios.
  if (const Value* table = written.find("tolerance")) {
    attributes.set("tolerance", toml_document(Value::Map{{"tolerance", *table}}));
  }
  for (const MechanicSetup& mechanic : scenario.setup.mechanics) {
    if (mechanic.type->platform != nullptr) attributes.set("platform", mechanic.type->platform());
  }
  return attributes;
}

Value attribute_document(const Value& attributes, const std::string& name) {
  const Value* text = attributes.find(name);
  if (text == nullptr || !text->is<std::string>()) return {};
  try {
    return parse_toml(text->as<std::string>(), "the result's attribute '" + name + "'");
  } catch (const InputError&) {
    return {};  // Attributes only help to explain, and never decide a comparison.
  }
}

}  // namespace tickproof
