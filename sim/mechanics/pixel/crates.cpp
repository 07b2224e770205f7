#include "sim/mechanics/pixel/crates.hpp"

namespace tickproof::pixel {

void Crates::declare(Fields& fields) {
  fields.add("crate_chance", chance_, "", "That a crate drops between two turns.").between(0, 1);
  fields.add("crate_health", health_, "", "What a health crate gives.").at_least(0);
  fields.add("crate_reach", reach_, "pixels", "An actor whose box is this near takes it.")
      .at_least(0);
  fields.add("crate_damage", charge_.damage, "", "Of a crate that a blast sets off.").at_least(0);
  fields.add("crate_radius", charge_.radius, "pixels", "Of its blast.").between(0, kMostRadius);
}

bool Crates::drop(World& world, Random& random, std::span<const WeaponId> weapons) {
  constexpr int kTries = 64;  // To find a column with ground in it.
  if (random.uniform() >= chance_) return false;
  Arena& arena = arena_of(world);
  for (int tried = 0; tried < kTries; ++tried) {
    const Vec2 place = Pixel{static_cast<int>(random.below(arena.terrain.width())), -1}.centre();
    if (!arena.terrain.cast(place, {0, arena.terrain.height()})) continue;
    Crate& crate = crates_.emplace_back(Crate{arena.next_name("crate")});
    if (!weapons.empty() && random.uniform() >= 0.5) {
      crate.weapon = weapons[random.below(weapons.size())];
    }
    arena.projectiles.push_back({.name = crate.name,
                                 .kind = "crate",
                                 .motion = {place},
                                 .material = {.friction = limits::kMagnitude},
                                 .charge = charge_,
                                 .trigger = Projectile::Trigger::blast});
    announce(world, crate, "drop", crate.name, place);
    return true;
  }
  return false;
}

std::vector<Crates::Find> Crates::collect(World& world) {
  std::vector<Find> finds;
  std::vector<Projectile>& things = arena_of(world).projectiles;
  std::erase_if(crates_, [&](const Crate& crate) {
    const auto body = std::ranges::find(things, crate.name, &Projectile::name);
    if (body == things.end()) return true;
    const ActorId finder = finder_at(world, body->motion.place);
    if (finder == kNobody) return false;
    if (crate.weapon) {
      finds.push_back({finder, *crate.weapon});
    } else {
      world.actor(finder).health += health_;
    }
    announce(world, crate, "collect", world.actor(finder).name, body->motion.place);
    things.erase(body);
    return true;
  });
  return finds;
}

ActorId Crates::finder_at(const World& world, const Vec2& place) const {
  for (const ActorId id : actors_near(world, Rect::around(place, reach_))) {
    if (Rect::of(world.actor(id)).distance_to(place) <= reach_) return id;
  }
  return kNobody;
}

void Crates::announce(World& world, const Crate& crate, const char* what,
                      const std::string& subject, const Vec2& place) const {
  world.emit({.kind = "crate",
              .subject = subject,
              .other = std::string(crate.weapon ? kWeapons.at(*crate.weapon) : "health"),
              .detail = what,
              .value = crate.weapon ? 1 : health_,
              .place = placed(place)});
}

}  // namespace tickproof::pixel
