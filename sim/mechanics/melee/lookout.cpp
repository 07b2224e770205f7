#include "sim/mechanics/melee/lookout.hpp"

#include <fmt/core.h>

namespace tickproof::melee {
namespace {

Presence presence_of(const Actor& other, const Actor& guard) {
  return {.offset = other.position - guard.position,
          .speed = flat(other.velocity).norm(),
          .walk_speed = other.walk_speed};
}

bool notices(const World& world, const Actor& guard, const Senses& senses, const Actor& other) {
  const Presence presence = presence_of(other, guard);
  return listen(senses, presence).outcome == Noise::heard ||
         (look(senses, guard.yaw, presence).outcome == View::in_view &&
          !world.scenery().blocks(guard.position, other.position));
}

std::vector<ActorId> strangers_in(const World& world, ActorId guard, const Box& region) {
  std::vector<ActorId> found;
  world.actors_in(region, found);
  std::erase_if(found, [&](ActorId id) {
    return id == guard || world.actor(id).is_ally_of(world.actor(guard));
  });
  return found;
}

Decision what_was_seen(const World& world, const Actor& guard, const Senses& senses,
                       const Actor& other) {
  const Presence presence = presence_of(other, guard);
  const auto [view, margin] = look(senses, guard.yaw, presence);
  const std::string away =
      fmt::format("{:.6g} units away; sight is {}", presence.offset.norm(), senses.sight);
  if (view == View::out_of_sight) {
    return {.reason = "out_of_sight", .margin = margin, .unit = "units", .text = away};
  }
  if (view == View::outside_field) {
    return {.reason = "outside_field", .margin = margin, .unit = "degrees", .text = away};
  }
  if (const std::optional<RayHit> wall = world.scenery().cast(guard.position, other.position)) {
    return {.reason = "hidden", .text = "behind " + world.name_of(wall->obstacle)};
  }
  return {.reason = "seen", .margin = margin, .unit = "degrees", .text = away};
}

Decision what_was_heard(const Actor& guard, const Senses& senses, const Actor& other) {
  const Presence presence = presence_of(other, guard);
  if (!other.walk_speed) return {.reason = "quiet", .text = "it does not walk"};
  const auto [noise, margin] = listen(senses, presence);
  constexpr std::array kReasons{"heard", "out_of_earshot", "quiet"};
  return {.reason = kReasons.at(static_cast<std::size_t>(noise)),
          .margin = margin,
          .unit = noise == Noise::out_of_earshot ? "units" : "units/s",
          .text = fmt::format("moving at {:.6g} units/s; over {} is heard within {}",
                              presence.speed, *other.walk_speed / 2, senses.hearing)};
}

}  // namespace

ActorId choose_target(const World& world, ActorId guard, const Senses& senses, ActorId current) {
  const Actor& self = world.actor(guard);
  if (current != kNobody && world.actor(current).alive() &&
      notices(world, self, senses, world.actor(current))) {
    return current;
  }
  ActorId nearest = kNobody;
  double least = kInfinity;
  const Box region = noticeable_region(senses, self.position, self.yaw);
  for (const ActorId id : strangers_in(world, guard, region)) {
    constexpr double kTie = 1e-9;  // units; the first by name wins, wherever the scene lies
    const double distance = (world.actor(id).position - self.position).norm();
    if (distance >= least - kTie || !notices(world, self, senses, world.actor(id))) continue;
    nearest = id;
    least = distance;
  }
  return nearest;
}

void explain_senses(World& world, ActorId guard, const Senses& senses) {
  const Actor& self = world.actor(guard);
  const Box region =
      Box{self.position, self.position}.grown(2 * std::max(senses.sight, senses.hearing));
  for (const ActorId id : strangers_in(world, guard, region)) {
    const Actor& other = world.actor(id);
    for (Decision decision :
         {what_was_seen(world, self, senses, other), what_was_heard(self, senses, other)}) {
      decision.subject = self.name;
      decision.other = other.name;
      world.explain(std::move(decision));
    }
  }
}

}  // namespace tickproof::melee
