// One tick, phase by phase.
#include <fmt/core.h>

#include <algorithm>

#include "sim/world/deaths.hpp"
#include "sim/world/world.hpp"

namespace tickproof {

void World::step() {
  ++tick_;
  events_.clear();
  hits_.clear();
  decisions_.clear();

  script_.play(*this);
  run(Hook::input, &Mechanic::input);
  turn_actors();
  run(Hook::decide, &Mechanic::decide);
  run(Hook::move, &Mechanic::move);
  kill_the_fallen();
  run(Hook::detect, &Mechanic::detect);
  land_hits();
  run(Hook::resolve, &Mechanic::resolve);
  land_hits();
  run(Hook::react, &Mechanic::react);
  land_hits();
  run(Hook::debris, &Mechanic::debris);
  end_tick();
}

Mechanic& World::enter(std::size_t index) {
  // Another kind of mechanic may have moved anyone.
  if (setup_->mechanics[index].type != setup_->mechanics[running_].type) actor_grid_stale_ = true;
  running_ = index;
  return *mechanics_[index];
}

void World::run(Hook hook, Phase phase) {
  for (const std::size_t index : mechanics_with(hook)) (enter(index).*phase)(*this);
  actor_grid_stale_ = true;
}

void World::turn_actors() {
  for (Actor& actor : actors_) {
    if (actor.intent.turn == 0) continue;
    actor.yaw = wrap_degrees(actor.yaw + actor.intent.turn / settings().tick_rate);
  }
}

Refusal World::forbids(ActorId id, std::string_view input) const {
  if (!actors_[id].alive()) return "dead";
  for (const ActorId owner : {kNobody, id}) {
    for (const std::size_t index : owned_by(owner).with_vetoes) {
      const Refusal refusal = mechanics_[index]->forbids(*this, id, input);
      if (!refusal.empty()) return refusal;
    }
  }
  return {};
}

bool World::heeds_move(ActorId id) const {
  for (const ActorId owner : {id, kNobody}) {
    for (const std::size_t index : owned_by(owner).all) {
      const MechanicType& type = *setup_->mechanics[index].type;
      const bool reads = std::ranges::count(type.controls, "move") > 0;
      if (!type.lists_everything && (reads || type.controls.empty())) return true;
      // One that serves every actor, as the rope does, steers only those that it carries.
      if (reads && (owner == id || actors_[id].intent.carried)) return true;
    }
  }
  return false;
}

Refusal World::press(const Press& press) {
  if (const Refusal veto = forbids(press.actor, press.name); !veto.empty()) return veto;
  const std::size_t caller = running_;
  Refusal refusal = "no_mechanic";
  for (const ActorId owner : {press.actor, kNobody}) {
    for (const std::size_t index : owned_by(owner).with_presses) {
      if (refusal.empty()) break;
      if (setup_->mechanics[index].type->find_press(press.name) == nullptr) continue;
      refusal = enter(index).press(*this, press);
    }
  }
  running_ = caller;
  return refusal;
}

void World::land_hits() {
  // A hit may cause others, as when one blast sets off the next.
  while (!pending_.empty()) {
    std::vector<Hit> batch = std::exchange(pending_, {});
    std::ranges::stable_sort(batch, {}, [&](const Hit& hit) {
      return std::pair<const std::string&, std::uint32_t>(
          attacker_of(hit), hit.victim == kNobody ? kNobody : actors_[hit.victim].rank);
    });
    // Those alive when the batch began take all of it, so its order decides nothing.
    std::erase_if(batch, [&](auto& hit) { return !hit.solid && !actors_[hit.victim].alive(); });
    for (Hit& hit : batch) land(hit);
  }
}

void World::land(Hit& hit) {
  if (hit.solid) {
    enter(solid_owners_.at(*hit.solid)).struck(*this, hit);
    return;
  }
  for (const std::size_t index : owned_by(hit.victim).all) {
    if (enter(index).evades(*this, hit)) return;
  }
  Actor& victim = actors_[hit.victim];
  const bool was_alive = victim.alive();
  victim.health -= hit.damage;
  for (const std::size_t index : owned_by(hit.victim).all) enter(index).struck(*this, hit);
  if (was_alive && !victim.alive()) {
    emit({.kind = "death",
          .subject = victim.name,
          .other = attacker_of(hit),
          .detail = "killed",
          .place = victim.position});
  }
  hits_.push_back(std::move(hit));
}

void World::kill(ActorId id, std::string_view cause) {
  Actor& actor = actors_[id];
  if (!actor.alive()) return;
  actor.health = 0;
  emit({.kind = "death",
        .subject = actor.name,
        .detail = std::string(cause),
        .place = actor.position});
}

void World::kill_the_fallen() {
  for (const ActorId id : by_name_) {
    if (actors_[id].position.z() < kill_z_) kill(id, death_by_leaving(WorldKind::three_d));
  }
}

void World::end_tick() {
  script_.notice(*this);
  for (Actor& actor : actors_) {
    actor.intent = {};
    const double all =
        actor.position.sum() + actor.velocity.sum() + actor.yaw + actor.pitch + actor.health;
    if (!std::isfinite(all)) {
      throw NotFinite(fmt::format("tick {}: the state of {} is not finite", tick_, actor.name));
    }
  }
  actor_grid_stale_ = true;
}

}  // namespace tickproof
