// A misspelt name in an expectation would count nothing, and `count = 0` would then pass for ever.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof {
namespace {

void collect_texts(const Value& value, std::vector<std::string>& texts) {
  if (value.is<std::string>()) texts.push_back(value.as<std::string>());
  if (value.is<Value::List>()) {
    for (const Value& item : value.as<Value::List>()) collect_texts(item, texts);
  } else if (value.is<Value::Map>()) {
    for (const auto& [key, member] : value.as<Value::Map>()) collect_texts(member, texts);
  }
}

void require_among(const std::string& pattern, const std::vector<std::string>& known,
                   std::string_view what, const Place& place) {
  // Things made during a run are named after their maker: "leaves#3".
  const std::string maker = pattern.substr(0, pattern.find('#'));
  const auto fits = [&](const std::string& name) {
    return name == pattern || matches_glob(maker, name);
  };
  if (pattern.empty() || std::ranges::any_of(known, fits)) return;
  throw InputError(place,
                   fmt::format("unknown {} '{}'{}", what, pattern, suggestion(pattern, known)));
}

class ReferenceChecker {
 public:
  explicit ReferenceChecker(const Scenario& scenario) : scenario_(scenario) {}

  void check(const Expectation& expected) {
    const Value& written = expected.written;
    if (expected.event) check_kind(*expected.event, written.place_of("event"));
    if (expected.where)
      check_filter(*expected.where, expected.event.value_or(""), written.place_of("where"));
    if (expected.hit) check_filter(*expected.hit, "", written.place_of("hit"));
    if (!expected.counts_rows()) {
      check_name(expected.subject(), written.place_of(expected.actor ? "actor" : "value"));
    }
  }

  void check(const EventTrigger& trigger, const Place& place) {
    check_kind(trigger.event, place);
    check_name(trigger.subject.value_or(""), place);
    check_name(trigger.other.value_or(""), place);
    check_detail(trigger.event, trigger.detail.value_or(""), place);
  }

 private:
  void check_kind(const std::string& kind, const Place& place) const {
    const std::vector<const EventType*> events = scenario_.registry->events();
    if (std::ranges::count(events, kind, &EventType::kind) > 0) return;
    std::vector<std::string> kinds;
    for (const EventType* event : events) {
      if (std::ranges::count(kinds, event->kind) == 0) kinds.push_back(event->kind);
    }
    throw InputError(place, fmt::format("unknown event '{}'{}", kind, suggestion(kind, kinds)));
  }

  void check_detail(const std::string& kind, const std::string& detail, const Place& place) const {
    if (matches_glob(detail, "")) return;
    const auto details = scenario_.registry->details_of(kind, scenario_.setup);
    if (!details) return;
    if (details->empty()) {
      throw InputError(
          place,
          fmt::format("unknown detail '{}'; a '{}' event has none in this scenario", detail, kind));
    }
    require_among(detail, *details, "detail", place);
  }

  void check_filter(const RowFilter& filter, const std::string& kind, const Place& place) {
    for (const auto& [name, pattern] : filter.texts) {
      const std::string_view column = name;
      if (!pattern) continue;
      if (column == "detail") {
        check_detail(kind, *pattern, place);
      } else if (column == "weapon" || column == "sector") {
        std::vector<std::string> known;
        for (const auto& type : scenario_.registry->types()) {
          const std::vector<std::string>& more = column == "weapon" ? type->weapons : type->sectors;
          known.insert(known.end(), more.begin(), more.end());
        }
        require_among(*pattern, known, column, place);
      } else {
        check_name(*pattern, place);
      }
    }
  }

  void check_name(const std::string& pattern, const Place& place) {
    const Setup& setup = scenario_.setup;
    if (pattern.empty() || std::ranges::count(setup.actors, pattern, &ActorSetup::name) > 0 ||
        std::ranges::count(setup.mechanics, pattern, &MechanicSetup::name) > 0) {
      return;
    }
    if (names_.empty()) collect_names();
    require_among(pattern, names_, "name", place);
  }

  /// All that an event could name: actors, teams, presses, placed things and their texts.
  void collect_names() {
    for (const ActorSetup& actor : scenario_.setup.actors) {
      names_.push_back(actor.name);
      names_.push_back(actor.team);
    }
    for (const auto& type : scenario_.registry->types()) {
      for (const PressType& press : type->presses) names_.push_back(press.name);
      names_.insert(names_.end(), type->weapons.begin(), type->weapons.end());
      names_.insert(names_.end(), type->names.begin(), type->names.end());
    }
    for (const MechanicSetup& mechanic : scenario_.setup.mechanics) {
      if (mechanic.actor != kNobody) continue;
      names_.push_back(mechanic.name);
      collect_texts(write_params(mechanic.params()), names_);
    }
    std::erase(names_, "");
  }

  const Scenario& scenario_;
  std::vector<std::string> names_;
};

}  // namespace

void check_references(const Scenario& scenario) {
  ReferenceChecker checker(scenario);
  for (const Expectation& expected : scenario.expectations) checker.check(expected);
  for (const Input& input : scenario.setup.inputs) {
    if (input.after) checker.check(*input.after, input.written.place_of("after"));
  }
}

}  // namespace tickproof
