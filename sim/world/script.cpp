#include "sim/world/script.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/world/world.hpp"

namespace tickproof {

void Script::add(const World& world, const std::shared_ptr<const Input>& input, Tick origin) {
  if (input->rows) {
    for (const Input& row : *input->rows) add(world, {input->rows, &row}, origin);
    return;
  }
  Cue cue{.input = input};
  try {
    cue.actors = world.actors_named(input->actor, "actor");
  } catch (const FieldError& error) {
    throw_at(input->written, error);
  }
  if (input->after) {
    cue.events_to_go = input->after->nth;
    waiting_.push_back(std::move(cue));
  } else {
    schedule(world.clock(), std::move(cue), origin);
  }
}

void Script::schedule(const Clock& clock, Cue cue, Tick origin) {
  const Input& input = *cue.input;
  const Tick first = origin + input.tick.value_or(clock.first_tick_after(input.at.value_or(0)));
  cue.last = origin + (input.until ? clock.tick_at(*input.until) : kNever);
  scheduled_.emplace(first, std::move(cue));
}

void Script::notice(const World& world) {
  std::erase_if(unheeded_, [&](const Cue& cue) {
    const auto heeds = [&](ActorId id) { return world.heeds_move(id); };
    return world.tick() <= cue.last && std::ranges::any_of(cue.actors, heeds);
  });
  if (world.events().empty()) return;
  for (Cue& cue : waiting_) {
    const std::optional<EventTrigger>& trigger = cue.input->after;
    for (const Event& event : world.events()) {
      if (trigger && trigger->matches(event)) --cue.events_to_go;
    }
    if (cue.events_to_go <= 0) schedule(world.clock(), cue, world.tick());
  }
  std::erase_if(waiting_, [](const Cue& cue) { return cue.events_to_go <= 0; });
}

void Script::play(World& world) {
  const auto due = std::ranges::subrange(scheduled_.begin(), scheduled_.upper_bound(world.tick()));
  std::vector<std::pair<ActorId, const Input*>> presses;
  for (const auto& [first, cue] : due) {
    begin(world, cue);
    if (!cue.input->press) continue;
    for (const ActorId actor : cue.actors) presses.emplace_back(actor, cue.input.get());
  }
  hold_controls(world);
  std::ranges::stable_sort(presses, {},
                           [&](const auto& one) { return world.actor(one.first).rank; });
  for (const auto& [actor, input] : presses) press(world, actor, *input);
  scheduled_.erase(due.begin(), due.end());
}

void Script::begin(World& world, const Cue& cue) {
  const auto hold = [&](std::vector<Held>& stack, const Vec2& value) {
    while (!stack.empty() && stack.back().last <= cue.last) stack.pop_back();
    stack.push_back({.value = value, .last = cue.last});
  };
  const Input& input = *cue.input;
  if (input.move || input.turn) controls_.resize(world.actors().size());
  if (input.move && !input.may_refuse && world.tick() <= cue.last) unheeded_.push_back(cue);
  for (const ActorId id : cue.actors) {
    if (input.move) hold(controls_[id].moves, *input.move / std::max(1.0, input.move->norm()));
    if (input.turn) hold(controls_[id].turns, {*input.turn, 0});
    if (input.look && world.forbids(id, "look").empty()) {
      world.actor(id).yaw = wrap_degrees(input.look->x());
      world.actor(id).pitch = input.look->y();
    }
  }
}

void Script::hold_controls(World& world) {
  for (ActorId id = 0; id < controls_.size(); ++id) {
    const auto held = [&](std::vector<Held>& stack, std::string_view control) -> Vec2 {
      while (!stack.empty() && stack.back().last < world.tick()) stack.pop_back();
      if (stack.empty() || !world.forbids(id, control).empty()) return Vec2::Zero();
      return stack.back().value;
    };
    Intent& intent = world.actor(id).intent;
    intent.move = held(controls_[id].moves, "move");
    intent.turn = held(controls_[id].turns, "turn").x();
  }
}

void Script::press(World& world, ActorId actor, const Input& input) {
  const std::string name = input.press.value_or("");
  const Refusal refusal = world.press(
      {.actor = actor, .name = name, .arguments = input.arguments ? &*input.arguments : nullptr});
  if (refusal.empty()) return;
  const Event event{.kind = "refused",
                    .subject = world.actor(actor).name,
                    .other = name,
                    .detail = std::string(refusal),
                    .place = world.actor(actor).position};
  world.emit(event);
  if (input.may_refuse) return;
  refusals_.push_back({.place = input.written.place_of("press"),
                       .text = fmt::format("{}'s '{}' was refused on tick {} ({}); expect the "
                                           "'refused' event, or set may_refuse = true",
                                           event.subject, name, world.tick(), refusal),
                       .tick = world.tick(),
                       .refusal = event});
}

std::vector<Complaint> Script::complaints(const World& world) const {
  std::vector<Complaint> all = refusals_;
  const bool is_pixel = world.settings().world == WorldKind::pixel;
  for (const Cue& cue : unheeded_) {
    all.push_back({.place = cue.input->written.place_of("move"),
                   .text = fmt::format("nothing carried out this 'move' for '{}'; give the actor "
                                       "[actor.{}], or set may_refuse = true",
                                       cue.input->actor, is_pixel ? "pixel_walk" : "walk")});
  }
  for (const Cue& cue : waiting_) {
    const EventTrigger trigger = cue.input->after.value_or(EventTrigger());
    all.push_back(
        {.place = cue.input->written.place_of("after"),
         .text = fmt::format("this input waits for '{}' event {}, but {} came", trigger.event,
                             trigger.nth, trigger.nth - cue.events_to_go)});
  }
  for (const auto& [first, cue] : scheduled_) {
    if (!cue.input->press || cue.input->may_refuse) continue;
    all.push_back({.place = cue.input->written.place_of("press"),
                   .text = fmt::format("this press is due on tick {}, but the run ends on tick {}",
                                       first, world.tick())});
  }
  return all;
}

}  // namespace tickproof
