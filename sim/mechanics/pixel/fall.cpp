// `[actor.fall]`, which every actor has: standing, falling, landing and drowning.
#include <fmt/core.h>

#include "sim/mechanics/pixel/arena.hpp"
#include "sim/mechanics/pixel/family.hpp"
#include "sim/world/deaths.hpp"

namespace tickproof::pixel {
namespace {

class Fall final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("safe_fall", safe_fall_, "pixels", "The longest fall that does no harm.")
        .at_least(0);
    fields.add("damage", damage_, "1/pixel", "Health that each further pixel takes.").at_least(0);
    fields.add("start_on_ground", start_on_ground_, "",
               "Start on the first ground at or below `position` that has room for the body.");
  }

  void start(World& world) override {
    Actor& self = world.actor(actor());
    const Terrain& terrain = arena_of(world).terrain;
    const Pixel feet = start_on_ground_ ? ground_below(terrain, self) : feet_of(self);
    if (self.alive() && !fits(terrain, feet, height_of(self))) {
      const Value& written = *world.setup().actors[actor()].written;
      throw InputError(written.place_of("position"),
                       fmt::format("{} starts inside the terrain: its position is its lowest "
                                   "pixel, so rows {} to {} of column {} must be empty",
                                   name(), feet.y - height_of(self) + 1, feet.y, feet.x));
    }
    self.position = placed(feet.centre());
    self.grounded = self.velocity.y() >= 0 && has_floor(terrain, feet);
    if (self.grounded) self.velocity.setZero();
    highest_ = self.position.y();
  }

  void move(World& world) override {
    Actor& self = world.actor(actor());
    if (!self.alive() || self.intent.carried) return;
    if (self.grounded) {
      self.velocity.setZero();
      return;
    }
    begin_falling(world);
    const Air air(world.settings());
    for (int chord = 0; chord < air.chords_a_tick && !self.grounded; ++chord) fly(world, air);
  }

  void detect(World& world) override {
    if (feet_of(world.actor(actor())).y >= arena_of(world).terrain.height()) {
      world.kill(actor(), death_by_leaving(WorldKind::pixel));
    }
  }

  /// Blasts and digging come after moving, and may have taken the ground away.
  void react(World& world) override {
    Actor& self = world.actor(actor());
    if (!self.alive()) {
      self.velocity.setZero();
    } else if (self.intent.carried) {
      falling_ = false;
    } else if (!self.grounded) {
      begin_falling(world);
    } else if (!has_floor(arena_of(world).terrain, feet_of(self))) {
      self.grounded = false;
      self.velocity.setZero();
      begin_falling(world);
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    const Actor& self = world.actor(actor());
    if (!self.alive() || fits(arena_of(world).terrain, feet_of(self), height_of(self))) return {};
    return name() + " is inside the terrain";
  }

 private:
  static Pixel ground_below(const Terrain& terrain, const Actor& self) {
    Pixel feet = feet_of(self);
    for (feet.y = std::max(feet.y, -1); feet.y < terrain.height(); ++feet.y) {
      if (has_floor(terrain, feet) && fits(terrain, feet, height_of(self))) return feet;
    }
    throw FieldError("start_on_ground",
                     fmt::format("finds no ground below {} in column {}", self.name, feet.x));
  }

  void begin_falling(World& world) {
    if (std::exchange(falling_, true)) return;
    const Actor& self = world.actor(actor());
    highest_ = self.position.y();
    world.emit({.kind = "fall", .subject = name(), .place = self.position});
  }

  void fly(World& world, const Air& air) {
    Actor& self = world.actor(actor());
    const Terrain& terrain = arena_of(world).terrain;
    const Air::Chord chord = air.chord(flat(self.velocity), air.chord_seconds);
    const Slide slid =
        slide(terrain, flat(self.position), chord.way, height_of(self), OnFloor::stop);
    self.position = placed(slid.end);
    self.velocity = {slid.met_wall ? 0 : chord.velocity.x(),
                     slid.met_ceiling ? std::max(0.0, chord.velocity.y()) : chord.velocity.y(), 0};
    highest_ = std::min(highest_, slid.end.y());
    const bool is_down = chord.way.y() > 0 && has_floor(terrain, feet_of(self)) &&
                         slid.end.y() >= feet_of(self).centre().y();
    if (slid.met_floor || is_down) land(world);
  }

  void land(World& world) {
    Actor& self = world.actor(actor());
    self.position = placed(feet_of(self).centre());
    self.velocity.setZero();
    self.grounded = true;
    falling_ = false;
    const double drop = std::max(0.0, self.position.y() - highest_);
    world.emit({.kind = "land", .subject = name(), .value = drop, .place = self.position});
    if (world.explaining()) {
      world.explain(
          {.subject = name(),
           .reason = drop > safe_fall_ ? "hurt" : "safe",
           .margin = std::abs(drop - safe_fall_),
           .unit = "pixels",
           .text = fmt::format("it fell {:.4g} pixels, and safe_fall is {:g}", drop, safe_fall_)});
    }
    if (drop <= safe_fall_ || damage_ == 0) return;
    world.strike({.victim = actor(),
                  .weapon = "fall",
                  .damage = (drop - safe_fall_) * damage_,
                  .place = self.position});
  }

  double safe_fall_ = 80;
  double damage_ = 0.25;
  bool start_on_ground_ = false;

  bool falling_ = false;
  double highest_ = 0;  // The least y of this fall.
};

}  // namespace

MechanicType fall_type() {
  return describe<Fall>({
      .key = "fall",
      .doc = "Falls when nothing is under it, is hurt by long falls, and drowns below the map.",
      .always = true,
      .events = {{"fall", {}, "An actor began to fall or fly freely."},
                 {"land", {}, "It came down; `value` is how far, from its highest point."},
                 {"death", {death_by_leaving(WorldKind::pixel)}, "It fell below the map."}},
      .weapons = {"fall"},
  });
}

}  // namespace tickproof::pixel
