// The grenade, dynamite and the mine: one throw, with different numbers.
#include <fmt/core.h>

#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {
namespace {

struct Throw : Aim {
  double power = 1;
  std::optional<double> fuse;

  void declare(Fields& fields) override {
    Aim::declare(fields);
    fields.add("power", power, "", "The share of the weapon's `speed`.").between(0, 1);
    fields.add("fuse", fuse, "s", "Default: the weapon's `fuse`.").at_least(0);
  }
};

class Thrown : public Weapon {
 public:
  void declare(Fields& fields) override {
    model_.charge.declare(fields);
    fields.add("fuse", model_.fuse, "s", "From lighting to exploding.").at_least(0);
    fields.add("speed", speed_, "pixels/s", "Of a throw at full power.").between(0, kMostSpeed);
    fields
        .add("bounce", model_.material.bounce, "",
             "The share of its speed into a surface that comes back.")
        .between(0, 1);
    fields
        .add("friction", model_.material.friction, "",
             "Slows it while it rolls, as a share of its weight on the surface.")
        .at_least(0);
    fields.add("wind_share", model_.wind_share, "", "The share of the wind that it feels.")
        .between(0, 1);
  }

 protected:
  Thrown(Projectile model, double speed)
      : Weapon(model.kind), model_(std::move(model)), speed_(speed) {}

  [[nodiscard]] const Projectile& model() const { return model_; }
  virtual void prime(const World& world, Projectile& thrown) const {
    thrown.explodes_on = world.tick() + world.clock().ticks_in(thrown.fuse);
  }

 private:
  Refusal use(World& world, const Press& press) override {
    const auto& given = press.with<Throw>();
    Actor& thrower = world.actor(press.actor);
    const Vec2 direction = given.direction(thrower);
    face(thrower, direction);
    Projectile& thrown = arena_of(world).projectiles.emplace_back(model_);
    thrown.name = arena_of(world).next_name(weapon());
    thrown.owner = press.actor;
    thrown.motion = {middle_of(thrower), direction * (speed_ * given.power)};
    thrown.fuse = given.fuse.value_or(model_.fuse);
    prime(world, thrown);
    return {};
  }

  Projectile model_;
  double speed_;
};

constexpr double kThrowSpeed = 800;

struct Grenade final : Thrown {
  Grenade()
      : Thrown({.kind = "grenade", .material = {.bounce = 0.5}, .charge = {50, 48, 300}, .fuse = 3},
               kThrowSpeed) {}
};

struct Dynamite final : Thrown {
  Dynamite() : Thrown({.kind = "dynamite", .charge = {75, 73, 450}, .fuse = 5}, kThrowSpeed / 50) {}
};

class Mines final : public Thrown {
 public:
  Mines()
      : Thrown({.kind = "mine",
                .charge = {50, 48, 300},
                .trigger = Projectile::Trigger::blast,
                .fuse = 3},
               0) {}

  void declare(Fields& fields) override {
    Thrown::declare(fields);
    fields.add("trigger", trigger_, "pixels", "An actor whose box is this near lights the fuse.")
        .at_least(0);
    fields.add("arm", arm_, "s", "From being dropped to sensing actors.").at_least(0);
  }

  /// One that is there from the start, already armed.
  void lay(World& world, const std::string& name, Pixel pixel) const {
    Arena& arena = arena_of(world);
    require(!arena.terrain.solid(pixel), "position", "is inside the terrain");
    Projectile& mine = arena.projectiles.emplace_back(model());
    mine.name = name;
    mine.motion.place = pixel.centre();
    mine.armed_on = 0;
    mine.resting = has_floor(arena.terrain, pixel);
  }

  void detect(World& world) override {
    for (Projectile& mine : arena_of(world).projectiles) {
      if (mine.armed_on == world.tick()) announce(world, mine, "armed", "");
      if (mine.armed_on <= world.tick() && mine.explodes_on == kNever) sense(world, mine);
    }
  }

 private:
  void prime(const World& world, Projectile& mine) const override {
    mine.armed_on = world.tick() + world.clock().ticks_in(arm_);
  }

  static void announce(World& world, const Projectile& mine, const char* state,
                       const std::string& other) {
    world.emit({.kind = "mine",
                .subject = mine.name,
                .other = other,
                .detail = state,
                .place = placed(mine.motion.place)});
  }

  void sense(World& world, Projectile& mine) const {
    const Actor* nearest = nullptr;
    double distance = kInfinity;
    const double reach = world.explaining() ? kInfinity : trigger_;
    for (const ActorId id : actors_near(world, Rect::around(mine.motion.place, reach))) {
      const Actor& actor = world.actor(id);
      const double to_actor = Rect::of(actor).distance_to(mine.motion.place);
      if (to_actor >= distance) continue;
      nearest = &actor;
      distance = to_actor;
    }
    if (nearest == nullptr) return;
    if (world.explaining()) {
      world.explain(
          {.subject = mine.name,
           .other = nearest->name,
           .reason = distance <= trigger_ ? "triggered" : "out_of_range",
           .margin = std::abs(trigger_ - distance),
           .unit = "pixels",
           .text = fmt::format("the nearest box is {:.4g} pixels away, and trigger is {:g}",
                               distance, trigger_)});
    }
    if (distance > trigger_) return;
    mine.explodes_on = world.tick() + world.clock().ticks_in(mine.fuse);
    announce(world, mine, "triggered", nearest->name);
  }

  double trigger_ = 48;
  double arm_ = 2;
};

class PlacedMine final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("position", position_, "pixels", "Its pixel.").is(Geometry::point).required();
  }

  void start(World& world) override {
    world.mechanic_of<Mines>(kNobody)->lay(world, name(), Pixel::at(position_));
  }

 private:
  Vec2 position_ = Vec2::Zero();
};

}  // namespace

MechanicType grenade_type() {
  return describe_weapon<Grenade, Throw>({
      .key = "grenade",
      .doc = "Is thrown, bounces off the local surface normal, and explodes when its fuse ends.",
  });
}

MechanicType dynamite_type() {
  return describe_weapon<Dynamite, Throw>({
      .key = "dynamite",
      .doc = "A bigger grenade with no bounce, and hardly any throw.",
  });
}

MechanicType mine_type() {
  return describe_weapon<Mines, Throw>({
      .key = "mine",
      .doc = "Is dropped, and arms. An actor nearby lights its fuse; a blast sets it off at once.",
      .events = {{"mine", {"armed", "triggered"}, "A mine changed state; `other` came near it."}},
  });
}

MechanicType placed_mine_type() {
  return describe<PlacedMine>({
      .key = "mine",
      .doc = "A mine that is in the level, armed, from the start. `[weapons.mine]` tunes it.",
      .scope = Scope::placed,
  });
}

}  // namespace tickproof::pixel
