#include "sim/world/input.hpp"

#include "sim/base/text.hpp"

namespace tickproof {

void EventTrigger::declare(Fields& fields) {
  fields.add("event", event, "", "The kind of event to wait for.").required();
  fields.add("nth", nth, "", "Which matching event, from 1.").at_least(1);
  fields.add("subject", subject, "", "Only events with this subject.");
  fields.add("other", other, "", "Only events with this other.");
  fields.add("detail", detail, "", "Only events with this detail.");
}

bool EventTrigger::matches(const Event& happened) const {
  const auto fits = [](const std::optional<std::string>& pattern, const std::string& text) {
    return !pattern || matches_glob(*pattern, text);
  };
  return happened.kind == event && fits(subject, happened.subject) && fits(other, happened.other) &&
         fits(detail, happened.detail);
}

void Input::declare(Fields& fields) {
  fields.add("actor", actor, "", "An actor's name, or a glob such as \"w*\".");
  fields.add("at", at, "s", "It first acts on the tick after this time. Default 0.").at_least(0);
  fields.add("tick", tick, "tick", "The tick on which it first acts, in place of `at`.")
      .at_least(1);
  fields.add("until", until, "s", "When a held `move` or `turn` ends. Default: never.").at_least(0);
  fields.add("after", after, "", "Count `at`, `tick` and `until` from this event.");
  fields.add("move", move, "", "Held: [forward, left], with its length capped at 1.")
      .is(Geometry::stick);
  fields.add("turn", turn, "deg/s", "Held: counter-clockwise turning.").is(Geometry::handed_angle);
  fields.add("look", look, "deg", "Once: face [yaw, pitch].").is(Geometry::yaw);
  fields.add("press", press, "", "Once: a press that some mechanic declares.");
  fields.add("may_refuse", may_refuse, "", "Whether the run passes if this is not carried out.");
  fields.add("table", table, "", "A CSV file of recorded inputs.");
  if (arguments) arguments->declare(fields);
}

void Input::validate() const {
  const bool acts = move || turn || look || press;
  require(!at || !tick, "tick", "cannot be given together with 'at'");
  if (!table.empty()) {
    require(!acts && !at && !tick && !until && !after, "table", "can only be joined by 'actor'");
    return;
  }
  require(!actor.empty(), "actor", "is missing: say who gets this input");
  require(acts, "", "this input does nothing: give it 'move', 'turn', 'look' or 'press'");
  require(!until || move || turn, "until", "ends a held 'move' or 'turn', and there is none");
  require(!until || *until > at.value_or(0), "until", "must be later than 'at'");
  require(!look || std::abs(look->y()) <= 90, "look", "must have a pitch from -90 to 90");
  if (arguments) arguments->validate();
}

}  // namespace tickproof
