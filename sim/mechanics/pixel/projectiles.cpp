// `[projectiles]`: flies whatever weapons have launched, and explodes it when it is due.
#include <fmt/core.h>

#include "sim/mechanics/pixel/arena.hpp"
#include "sim/mechanics/pixel/family.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::pixel {
namespace {

class Projectiles final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("rest_after", rest_after_, "s", "One that lies this long in one pixel is at rest.")
        .above(0);
  }

  void move(World& world) override {
    for (Projectile& thing : arena_of(world).projectiles) {
      if (thing.trigger != Projectile::Trigger::contact) bounce_along(world, thing);
    }
  }

  void detect(World& world) override {
    std::vector<Projectile>& things = arena_of(world).projectiles;
    // Bombs look for actors as they fly, so they wait until every actor has moved.
    for (Projectile& thing : things) {
      if (thing.trigger == Projectile::Trigger::contact) fly_to_impact(world, thing);
    }
    std::erase_if(things, [&](const Projectile& thing) { return sinks(world, thing); });
    explode_those_due(world, things);
    for (Projectile& thing : things) thing.resting = thing.resting && is_supported(world, thing);
  }

  void record(const World& world, Recording& recording) const override {
    for (const Projectile& thing : arena_of(world).projectiles) {
      recording.body(thing.name, thing.kind, placed(thing.motion.place))
          .set("vx", thing.motion.velocity.x())
          .set("vy", thing.motion.velocity.y())
          .set("heading", thing.heading);
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    const Arena& arena = arena_of(world);
    for (const Projectile& thing : arena.projectiles) {
      if (arena.terrain.solid(Pixel::at(thing.motion.place))) {
        return thing.name + " is inside the terrain";
      }
    }
    return {};
  }

 private:
  /// The oldest first, even if a blast has only just made it due.
  static void explode_those_due(World& world, std::vector<Projectile>& things) {
    for (auto next = things.begin(); next != things.end();) {
      Projectile& thing = *next++;
      if (thing.exploded || thing.explodes_on > world.tick()) continue;
      thing.exploded = true;
      const Blast blast{thing.motion.place, thing.charge, thing.kind, thing.owner, thing.name};
      if (explode(world, blast)) next = things.begin();
    }
    std::erase_if(things, [](const Projectile& thing) { return thing.exploded; });
  }

  static bool is_supported(const World& world, const Projectile& thing) {
    return has_floor(arena_of(world).terrain, Pixel::at(thing.motion.place));
  }

  static void point_along_flight(Projectile& thing) {
    if (thing.motion.velocity != Vec2::Zero()) thing.heading = angle_of(thing.motion.velocity);
  }

  static bool sinks(World& world, const Projectile& thing) {
    if (thing.motion.place.y() < arena_of(world).terrain.height()) return false;
    world.emit({.kind = "sunk", .subject = thing.name, .place = placed(thing.motion.place)});
    return true;
  }

  void bounce_along(World& world, Projectile& thing) const {
    if (thing.resting) return;
    const Air air(world.settings(), thing.wind_share);
    const Pixel before = Pixel::at(thing.motion.place);
    for (int chord = 0; chord < air.chords_a_tick; ++chord) {
      const Terrain& terrain = arena_of(world).terrain;
      if (const auto bounce = fly(terrain, air, thing.material, thing.motion)) {
        report(world, thing, *bounce);
      }
    }
    point_along_flight(thing);
    const bool lies = Pixel::at(thing.motion.place) == before && air.acceleration.y() > 0 &&
                      is_supported(world, thing);
    thing.ticks_in_pixel = lies ? thing.ticks_in_pixel + 1 : 0;
    thing.resting = thing.ticks_in_pixel >= world.clock().ticks_in(rest_after_);
    if (thing.resting) thing.motion.velocity.setZero();
  }

  static void report(World& world, const Projectile& thing, const Bounce& bounce) {
    world.emit({.kind = "bounce",
                .subject = thing.name,
                .value = bounce.speed,
                .place = placed(bounce.place)});
    if (!world.explaining()) return;
    world.explain({.subject = thing.name,
                   .reason = "bounced",
                   .text = fmt::format("it met a surface whose normal is at {:.4g} degrees, at "
                                       "{:.4g} pixels/s along that normal",
                                       angle_of(bounce.normal), bounce.speed)});
  }

  static void fly_to_impact(World& world, Projectile& bomb) {
    const Air air = Air::for_bombs(world.settings());
    for (int i = 0; i < air.chords_a_tick; ++i) {
      const Air::Chord chord = air.chord(bomb.motion.velocity, air.chord_seconds);
      if (const auto impact = first_impact(world, bomb.motion.place, chord.way, kNobody)) {
        bomb.motion.place = impact->place;
        bomb.explodes_on = world.tick();
        return;
      }
      bomb.motion = {bomb.motion.place + chord.way, chord.velocity};
    }
    point_along_flight(bomb);
  }

  double rest_after_ = 0.25;
};

}  // namespace

MechanicType projectiles_type() {
  return describe<Projectiles>({
      .key = "projectiles",
      .doc = "Flies, bounces and explodes grenades, dynamite, mines, bombs and crates.",
      .scope = Scope::world,
      .always = true,
      .events = {{"bounce", {}, "A projectile met terrain; `value` is its speed into the surface."},
                 {"sunk", {}, "A projectile fell below the map, and is gone."}},
      .body_columns = {{"vx", "pixels/s", "Velocity to the right."},
                       {"vy", "pixels/s", "Velocity downward."},
                       {"heading", "deg", "The direction of travel: 0 is right and 90 is up."}},
  });
}

}  // namespace tickproof::pixel
