#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {

void Aim::declare(Fields& fields) {
  fields.add("angle", angle, "deg", "0 is right and 90 is up. Default: the way the actor faces.")
      .between(-360, 360);
}

Refusal Weapon::press(World& world, const Press& press) {
  Arena& arena = arena_of(world);
  const Hold current = arena.holds[press.actor];
  const bool takes_hold = !hold().weapon.empty();
  if (!current.weapon.empty() && (!current.hands_free || takes_hold)) return "busy";
  if (const Refusal refusal = use(world, press); !refusal.empty()) return refusal;
  if (takes_hold) arena.holds[press.actor] = hold();
  if (arena.uses) arena.uses->push_back({weapon_, uses_a_turn()});
  const Actor& user = world.actor(press.actor);
  world.emit({.kind = "fire",
              .subject = user.name,
              .detail = std::string(weapon_),
              .place = placed(middle_of(user))});
  return {};
}

}  // namespace tickproof::pixel
