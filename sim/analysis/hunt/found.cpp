// A find stands alone. With `extends` it would inherit expectations about the scripted run, which
// the added inputs break for no good reason.
#include "sim/analysis/hunt/found.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/analysis/tables.hpp"
#include "sim/base/text.hpp"

namespace tickproof::hunting {
namespace {

namespace fs = std::filesystem;

/// Drops the inputs that wait for an event which no longer comes: they would fail the run too.
void drop_unstarted(std::vector<Input>& inputs, std::shared_ptr<const Setup> setup) {
  World world(std::move(setup));
  try {
    while (world.tick() < world.settings().last_tick()) world.step();
  } catch (const NotFinite&) {
    return;
  }
  for (const Complaint& complaint : world.complaints()) {
    std::erase_if(inputs, [&](const Input& input) {
      const Place& place = input.written.place_of("after");
      return input.after && place.file == complaint.place.file &&
             place.line == complaint.place.line && place.column == complaint.place.column;
    });
  }
}

Expectation stays_in_the_world(const Event& death) {
  Expectation expected;
  read_params(
      Value::Map{{"event", death.kind},
                 {"where", Value::Map{{"subject", death.subject}, {"detail", death.detail}}},
                 {"count", 0}},
      expected);
  return expected;
}

Value& table_of(Value& document, const MechanicSetup& mechanic) {
  const std::string& key = mechanic.type->key;
  if (mechanic.type->scope == Scope::actor) {
    return *document.find("actor")->as<Value::List>()[mechanic.actor].find(key);
  }
  Value* table = &document;
  for (const std::string& part : split(key, '.')) table = table->find(part);
  if (mechanic.type->scope == Scope::world) return *table;
  return *std::ranges::find_if(table->as<Value::List>(),
                               [&](Value& entry) { return *entry.find("name") == mechanic.name; });
}

void drop_nulls(Value& value) {
  if (value.is<Value::List>()) std::ranges::for_each(value.as<Value::List>(), drop_nulls);
  if (!value.is<Value::Map>()) return;
  std::erase_if(value.as<Value::Map>(), [](auto& member) { return member.second.is_null(); });
  for (auto& [key, member] : value.as<Value::Map>()) drop_nulls(member);
}

/// Turns a resolved document back into what a person would have written in another folder.
class Tidier {
 public:
  explicit Tidier(fs::path folder) : folder_(std::move(folder)) {}

  void tidy(Value& document, const Scenario& scenario) const {
    const Setup& setup = scenario.setup;
    Settings settings(setup.settings.world);
    settings.world = WorldKind::three_d;
    tidy_table(document, settings);
    LevelParams level;
    if (Value* table = document.find("level")) tidy_table(*table, level);
    ActorSetup actor(setup.settings.world);
    for (Value& table : document.find("actor")->as<Value::List>()) tidy_table(table, actor);
    for (const MechanicSetup& mechanic : setup.mechanics) {
      Value& table = table_of(document, mechanic);
      tidy_table(table, *mechanic.type->make());
      if (mechanic.type->always && table.as<Value::Map>().empty()) table = {};
    }
    for (std::size_t i = 0; i < setup.inputs.size(); ++i) {
      Input input;
      const PressType* press = scenario.registry->find_press(setup.inputs[i].press.value_or(""));
      if (press != nullptr) input.arguments = press->arguments;
      tidy_table(document.find("input")->as<Value::List>()[i], input);
    }
    drop_nulls(document);
  }

 private:
  void tidy_table(Value& table, Params& defaults) const {
    for_each_table(defaults, table, [&](const Fields& fields, Value& inner, const std::string&) {
      for (const Field& field : fields.all()) {
        Value* paths = inner.find(field.name);
        if (paths == nullptr || field.codec->shape != Shape::path) continue;
        for_each_item(*paths, field.codec->list_depth, "",
                      [&](Value& path, const std::string&) { path = moved(path, field); });
      }
    });
    const Fields fields(defaults);
    std::erase_if(table.as<Value::Map>(), [&](const auto& member) {
      const Field* field = fields.find(member.first);
      return field != nullptr && !field->is_required && field->value() == member.second;
    });
  }

  [[nodiscard]] std::string moved(const Value& written, const Field& field) const {
    FilePath path;
    codecs::read(written, path, field);
    // Folders are resolved, as ".." would otherwise go astray behind a link.
    const fs::path whole = fs::absolute(path.resolved);
    const fs::path file = fs::weakly_canonical(whole.parent_path()) / whole.filename();
    if (folder_.empty()) return file.string();
    return file.lexically_proximate(fs::weakly_canonical(folder_)).string();
  }

  fs::path folder_;
};

}  // namespace

std::string found_scenario(const Trial& trial, const Catch& caught, const fs::path& folder) {
  Scenario found = trial.scenario();
  const std::shared_ptr<const Setup> setup = trial.setup_with(caught.plan);
  found.setup = *setup;
  drop_unstarted(found.setup.inputs, setup);
  found.setup.settings.description =
      fmt::format("Found by hunting in {}.", fs::path(found.file).filename().string());
  found.setup.settings.check_invariants = true;
  if (caught.breach.kind == Breach::Kind::fell) {
    found.expectations.push_back(stays_in_the_world(caught.breach.death));
  }
  Value document = resolved(found);
  Tidier(folder).tidy(document, found);
  return toml_document(document);
}

}  // namespace tickproof::hunting
