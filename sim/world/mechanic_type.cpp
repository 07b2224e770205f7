#include "sim/world/mechanic_type.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickproof {

const PressType* MechanicType::find_press(std::string_view name) const {
  const auto found = std::ranges::find(presses, name, &PressType::name);
  return found == presses.end() ? nullptr : &*found;
}

Registry& Registry::add(MechanicType type) {
  if (std::ranges::any_of(types_, [&](const auto& known) { return known->key == type.key; })) {
    throw InputError(fmt::format("a mechanic named '{}' is already registered", type.key));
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
      {"death", {}, "An actor died. `other` is who killed it; `detail` is `killed` or `fell`."},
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
