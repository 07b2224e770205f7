#include "sim/scenario/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

using Type = std::shared_ptr<const MechanicType>;

std::span<const Value> entries_of(const Value& document, const std::string& key) {
  const Value* list = document.find(key);
  if (list == nullptr) return {};
  if (!list->is<Value::List>()) {
    throw InputError(list->place,
                     fmt::format("'{0}' must be a list of tables: write [[{0}]]", key));
  }
  return list->as<Value::List>();
}

std::string text_at(const Value& table, const char* key, std::string otherwise) {
  if (const Value* value = table.find(key)) codecs::read(*value, otherwise, Field{.name = key});
  return otherwise;
}

class DocumentReader {
 public:
  explicit DocumentReader(Scenario& scenario)
      : scenario_(scenario), setup_(scenario.setup), document_(*scenario.written) {}

  void read() {
    read_settings();
    if (const Value* level = document_.find("level")) {
      if (world() == WorldKind::pixel) {
        throw InputError(level->place, "a pixel world has a [terrain], not a [level]");
      }
      read_fields(*level, scenario_.level);
    }
    for (const Value& entry : entries_of(document_, "actor")) read_actors(entry);
    for (const Type& type : types()) {
      if (type->scope == Scope::placed) read_placed(type);
      if (type->scope == Scope::world) read_world_mechanic(type);
    }
    put_mechanics_in_order();
    for (const Value& entry : entries_of(document_, "input")) {
      setup_.inputs.push_back(read_input(entry, *scenario_.registry));
    }
    for (const Value& entry : entries_of(document_, "expect")) {
      Expectation& expected = scenario_.expectations.emplace_back();
      read_fields(entry, expected);
      expected.written = entry;
    }
    if (const Value* hunt = document_.find("hunt")) read_fields(*hunt, scenario_.hunt);
  }

 private:
  [[nodiscard]] const std::vector<Type>& types() const { return scenario_.registry->types(); }
  [[nodiscard]] WorldKind world() const { return setup_.settings.world; }
  [[nodiscard]] bool fits_world(const Type& type) const {
    return type->world.value_or(world()) == world();
  }

  void read_settings() {
    if (lower_case(text_at(document_, "world", "")) == "pixel") {
      setup_.settings = Settings(WorldKind::pixel);
    }
    std::vector<std::string> sections{"extends", "level", "actor",    "input",
                                      "expect",  "hunt",  "tolerance"};
    for (const Type& type : types()) {
      const std::string section = split(type->key, '.').front();
      if (type->scope == Scope::actor || std::ranges::count(sections, section) > 0) continue;
      sections.push_back(section);
      if (section != type->key) check_group(section);
    }
    read_fields(document_, setup_.settings, sections);
  }

  /// Refuses unknown keys in a table such as [weapons].
  void check_group(const std::string& group) const {
    const Value* table = document_.find(group);
    if (table == nullptr) return;
    std::vector<std::string> members;
    for (const Type& type : types()) {
      if (type->key.starts_with(group + '.')) members.push_back(type->key.substr(group.size() + 1));
    }
    Params none;
    read_fields(*table, none, members);
  }

  void claim(const std::string& name, const Place& place) {
    if (trimmed(name).empty()) throw InputError(place, "a name must not be empty");
    const auto [first, is_new] = names_.emplace(name, place);
    if (is_new) return;
    throw InputError(place, fmt::format("duplicate name '{}': it is already used at {}", name,
                                        first->second.text()));
  }

  /// `table` is null for a mechanic that is there without one.
  MechanicSetup read_mechanic(const Type& type, const Value* table) const {
    const Value written =
        table != nullptr ? *table : Value(Value::Map()).written_at(document_.place);
    if (!fits_world(type)) {
      throw InputError(
          written.place,
          fmt::format("'{}' is a mechanic of the {} world, but this scenario's world is {}",
                      type->key, world() == WorldKind::pixel ? "3D" : "pixel",
                      world() == WorldKind::pixel ? "pixel" : R"(3D; set world = "pixel")"));
    }
    Cloned<Mechanic> mechanic = type->make();
    read_fields(written, *mechanic,
                std::vector<std::string>(type->scope == Scope::placed ? 1 : 0, "name"));
    return {.type = type,
            .name = type->key,
            .prototype = std::make_shared<const Cloned<Mechanic>>(std::move(mechanic)),
            .written = std::make_shared<const Value>(written)};
  }

  std::vector<MechanicSetup> read_actor_mechanics(const Value& entry) const {
    std::vector<MechanicSetup> mechanics;
    for (const Type& type : types()) {
      if (type->scope != Scope::actor) continue;
      const Value* table = entry.find(type->key);
      if (table == nullptr && !(type->always && fits_world(type))) continue;
      mechanics.push_back(read_mechanic(type, table));
      for (const std::string& needed : type->needs) {
        if (entry.find(needed) != nullptr) continue;
        throw InputError(entry.place_of(type->key),
                         fmt::format("[actor.{}] needs [actor.{}] too", type->key, needed));
      }
    }
    return mechanics;
  }

  std::vector<ActorSetup> read_actor_entry(Value entry) {
    const TableFormat format = read_actor_format(entry);
    std::vector<std::string> other_keys = format_keys();
    other_keys.emplace_back("table");
    for (const Type& type : types()) {
      if (type->scope == Scope::actor) other_keys.push_back(type->key);
    }
    ActorSetup actor(world());
    actor.written = std::make_shared<const Value>(entry);
    FilePath table;
    if (const Value* path = entry.find("table")) {
      codecs::read(*path, table, Field{.name = "table"});
      for (const char* key : {"name", "position"}) {
        if (entry.find(key) != nullptr) {
          throw InputError(entry.place_of(key),
                           fmt::format("'{}' comes from each row of 'table'", key));
        }
        entry.set(key, *write_params(actor).find(key));
      }
    }
    read_fields(entry, actor, other_keys);
    if (entry.find("table") == nullptr) {
      if (format.feet) actor.position.z() += actor.size.z() / 2;
      return {actor};
    }
    std::vector<ActorSetup> actors = read_actor_table(table, actor, format, scenario_.assets);
    scenario_.actor_tables.push_back({.place = Place::named(table.resolved),
                                      .format = format,
                                      .first = setup_.actors.size(),
                                      .count = actors.size()});
    return actors;
  }

  void read_actors(const Value& entry) {
    std::vector<ActorSetup> actors = read_actor_entry(entry);
    if (setup_.actors.size() + actors.size() > limits::kActors) {
      throw InputError(entry.place,
                       fmt::format("there are more than the limit of {} actors", limits::kActors));
    }
    const std::vector<MechanicSetup> mechanics = read_actor_mechanics(entry);
    for (ActorSetup& actor : actors) {
      claim(actor.name, actor.written->place_of("name"));
      for (MechanicSetup mechanic : mechanics) {
        mechanic.name = actor.name;
        mechanic.actor = static_cast<ActorId>(setup_.actors.size());
        setup_.mechanics.push_back(std::move(mechanic));
      }
      setup_.actors.push_back(std::move(actor));
    }
  }

  void read_placed(const Type& type) {
    for (const Value& entry : entries_of(document_, type->key)) {
      MechanicSetup& placed = setup_.mechanics.emplace_back(read_mechanic(type, &entry));
      placed.name = text_at(entry, "name", type->key);
      claim(placed.name, entry.place_of("name"));
    }
  }

  void read_world_mechanic(const Type& type) {
    const Value* table = &document_;
    for (const std::string& key : split(type->key, '.')) {
      table = table == nullptr ? nullptr : table->find(key);
    }
    if (table != nullptr || (type->always && fits_world(type))) {
      setup_.mechanics.push_back(read_mechanic(type, table));
    }
  }

  void put_mechanics_in_order() {
    std::map<const MechanicType*, std::size_t> order;
    for (const Type& type : types()) order.emplace(type.get(), order.size());
    std::ranges::sort(setup_.mechanics, [&](const MechanicSetup& a, const MechanicSetup& b) {
      return a.type == b.type ? a.name < b.name : order[a.type.get()] < order[b.type.get()];
    });
  }

  Scenario& scenario_;
  Setup& setup_;
  const Value& document_;
  std::map<std::string, Place> names_;
};

}  // namespace

void read_document(Scenario& scenario) { DocumentReader(scenario).read(); }

Input read_input(const Value& table, const Registry& registry) {
  Input input;
  input.written = table;
  if (table.find("press") != nullptr) {
    const std::string name = text_at(table, "press", "");
    const PressType* press = registry.find_press(name);
    if (press == nullptr) {
      std::vector<std::string> known;
      for (const Type& type : registry.types()) {
        for (const PressType& other : type->presses) known.push_back(other.name);
      }
      throw InputError(table.place_of("press"),
                       fmt::format("unknown press '{}'{}", name, suggestion(name, known)));
    }
    input.arguments = press->arguments;
  } else if (table.find("table") != nullptr) {
    input.arguments = Cloned<Params>::make<TableFormat>(false);
  }
  read_fields(table, input);
  return input;
}

}  // namespace tickproof
