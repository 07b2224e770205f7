#include "sim/world/mechanic_type.hpp"

#include <fmt/core.h>

#include <algorithm>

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
      {"death", {"killed", "fell"}, "An actor died; `other` is who killed it."},
      {"refused", {}, "A press could not be carried out. `other` is the press; `detail` is why."}};
  std::vector<const EventType*> all;
  const auto add_all = [&](const std::vector<EventType>& events) {
    for (const EventType& event : events) all.push_back(&event);
  };
  add_all(own);
  for (const auto& type : types_) add_all(type->events);
  return all;
}

}  // namespace tickproof
