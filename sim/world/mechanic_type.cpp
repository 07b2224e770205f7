#include "sim/world/mechanic_type.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/world/deaths.hpp"
#include "sim/world/setup.hpp"

namespace tickproof {
namespace {

/// Whether the table that would hold the mechanic's has a plain key of that name.
bool hides_a_key(const MechanicType& type) {
  const WorldKind kind = type.world.value_or(WorldKind::pixel);  // Which has every key.
  ActorSetup actor(kind);
  Settings settings(kind);
  return (type.scope == Scope::actor ? Fields(actor) : Fields(settings)).find(type.key) != nullptr;
}

/// The texts at `path`, through any lists on the way.
void collect_texts(const Value& value, std::span<const std::string> path,
                   std::vector<std::string>& texts) {
  if (value.is<Value::List>()) {
    for (const Value& item : value.as<Value::List>()) collect_texts(item, path, texts);
  } else if (value.is<std::string>()) {
    if (path.empty()) texts.push_back(value.as<std::string>());
  } else if (const Value* member = path.empty() ? nullptr : value.find(path.front())) {
    collect_texts(*member, path.subspan(1), texts);
  }
}

void add_details_from(const EventType& event, const Setup& setup, const Registry& registry,
                      std::vector<std::string>& details) {
  if (event.details_from == kAnyWeapon) {
    for (const auto& type : registry.types()) {
      details.insert(details.end(), type->weapons.begin(), type->weapons.end());
    }
    return;
  }
  for (const MechanicSetup& used : setup.mechanics) {
    if (std::ranges::count(used.type->events, event.details_from, &EventType::details_from) > 0) {
      collect_texts(write_params(used.params()), split(event.details_from, '.'), details);
    }
  }
}

/// Whether this mechanic could give `event` a detail that it has not listed.
bool leaves_open(const MechanicType& type, const EventType& event) {
  if (type.lists_everything) return false;
  if (event.details_from == kAnyWeapon && type.weapons.empty()) return true;
  const auto own = std::ranges::find(type.events, event.kind, &EventType::kind);
  if (own != type.events.end()) return own->details.empty() && own->details_from.empty();
  const bool vetoes = type.hooks.at(static_cast<std::size_t>(Hook::forbids));
  return event.kind == "refused" && (vetoes || !type.presses.empty());
}

}  // namespace

const PressType* MechanicType::find_press(std::string_view name) const {
  const auto found = std::ranges::find(presses, name, &PressType::name);
  return found == presses.end() ? nullptr : &*found;
}

Registry& Registry::add(MechanicType type) {
  if (std::ranges::any_of(types_, [&](const auto& known) { return known->key == type.key; })) {
    throw InputError(fmt::format("a mechanic named '{}' is already registered", type.key));
  }
  if (hides_a_key(type)) {
    throw InputError(fmt::format("a mechanic cannot be named '{}', which is already a key of {}",
                                 type.key, type.scope == Scope::actor ? "an actor" : "a scenario"));
  }
  types_.push_back(std::make_shared<const MechanicType>(std::move(type)));
  return *this;
}

const PressType* Registry::find_press(std::string_view name) const {
  for (const auto& type : types_) {
    if (const PressType* press = type->find_press(name)) return press;
  }
  return nullptr;
}

std::vector<const EventType*> Registry::events() const {
  static const std::vector<EventType> own{
      {"death",
       {"killed", death_by_leaving(WorldKind::three_d)},
       "An actor died; `other` is who killed it."},
      {"refused",
       {"dead", "no_mechanic"},
       "A press could not be carried out. `other` is the press; `detail` is why."}};
  std::vector<const EventType*> all;
  const auto add_all = [&](const std::vector<EventType>& events) {
    for (const EventType& event : events) all.push_back(&event);
  };
  add_all(own);
  for (const auto& type : types_) add_all(type->events);
  return all;
}

std::optional<std::vector<std::string>> Registry::details_of(std::string_view kind,
                                                             const Setup& setup) const {
  std::vector<std::string> details;
  for (const EventType* event : events()) {
    if (event->kind != kind) continue;
    const auto opens = [&](const MechanicSetup& used) { return leaves_open(*used.type, *event); };
    if (std::ranges::any_of(setup.mechanics, opens)) return std::nullopt;
    details.insert(details.end(), event->details.begin(), event->details.end());
    if (!event->details_from.empty()) add_details_from(*event, setup, *this, details);
  }
  std::ranges::sort(details);
  details.erase(std::ranges::unique(details).begin(), details.end());
  return details;
}

}  // namespace tickproof
