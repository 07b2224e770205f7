// The shovel, the fire punch and the kamikaze: how each cuts its way, and what it does to others.
#include "sim/mechanics/pixel/dasher.hpp"
#include "sim/mechanics/pixel/family.hpp"

namespace tickproof::pixel {
namespace {

std::int64_t cut_disc(World& world, const Actor& user, const Vec2& step, double radius) {
  return arena_of(world).paint(world.tick(), Stencil::disc(radius),
                               Pixel::at(middle_of(user) + step), false);
}

void declare_launch(Fields& fields, Vec2& launch) {
  fields.add("launch", launch, "pixels/s", "The victim's new speed: [forward, down].")
      .between(-kMostSpeed, kMostSpeed);
}

class Shovel final : public Dasher {
 public:
  Shovel() : Dasher("shovel", 40) {}

  void declare(Fields& fields) override {
    declare_speed(fields);
    fields.add("radius", radius_, "pixels", "Of the disc cleared round the body's middle.")
        .between(0, kMostRadius);
    fields.add("duration", duration_, "s", "How long it digs.").above(0);
  }

 private:
  Refusal use(World& world, const Press& press) override {
    const Actor& user = world.actor(press.actor);
    const Vec2 direction = press.with<Aim>().direction(user);
    if (!has_ground(world, user, direction)) return "no_ground";
    begin(world, press.actor, direction);
    return {};
  }

  [[nodiscard]] int uses_a_turn() const override { return 0; }
  [[nodiscard]] double distance() const override { return speed() * duration_; }

  std::int64_t cut(World& world, const Actor& user, const Vec2& step) const override {
    return cut_disc(world, user, step, radius_);
  }

  /// Whether there is anything to dig here, or half a radius further on.
  [[nodiscard]] bool has_ground(const World& world, const Actor& user,
                                const Vec2& direction) const override {
    const Stencil disc = Stencil::disc(radius_);
    return std::ranges::any_of(std::array{0.0, std::max(2.0, radius_ / 2)}, [&](double ahead) {
      return arena_of(world).terrain.overlaps(disc, Pixel::at(middle_of(user) + direction * ahead));
    });
  }

  double radius_ = 10;
  double duration_ = 2;
};

class FirePunch final : public Dasher {
 public:
  FirePunch() : Dasher("fire_punch", 160) {}

  void declare(Fields& fields) override {
    fields.add("damage", blow_.damage, "", "Health that it takes from each victim.").at_least(0);
    fields.add("rise", rise_, "pixels", "How high it goes.").above(0).at_most(kMostLength);
    declare_speed(fields);
    fields.add("reach", blow_.reach, "pixels", "How far in front of the box it strikes.")
        .between(0, kMostLength);
    declare_launch(fields, blow_.launch);
  }

 private:
  Refusal use(World& world, const Press& press) override {
    Actor& user = world.actor(press.actor);
    face(user, press.with<Aim>().direction(user));
    begin(world, press.actor, {0, -1});
    return {};
  }

  [[nodiscard]] double distance() const override { return rise_; }
  [[nodiscard]] std::optional<Blow> blow() const override { return blow_; }

  /// A shaft as wide as the body, which leaves the floor for it to come down on.
  std::int64_t cut(World& world, const Actor& user, const Vec2& step) const override {
    const int half = static_cast<int>(std::min(user.size.x() / 2, kMostRadius));
    const Stencil body = Stencil::rectangle({-half, 1 - height_of(user)}, {half, 0});
    return arena_of(world).paint(world.tick(), body, Pixel::at(flat(user.position) + step), false);
  }

  double rise_ = 40;
  Blow blow_{.damage = 30, .reach = 12, .launch = {100, -280}};
};

class Kamikaze final : public Dasher {
 public:
  Kamikaze() : Dasher("kamikaze", 400) {}

  void declare(Fields& fields) override {
    charge_.declare(fields);
    fields.add("distance", distance_, "pixels", "How far it flies.").above(0).at_most(kMostLength);
    declare_speed(fields);
    fields.add("tunnel", tunnel_, "pixels", "The radius that it cuts on the way.")
        .between(0, kMostRadius);
    fields.add("hit_damage", blow_.damage, "", "Health that it takes from each victim on the way.")
        .at_least(0);
    declare_launch(fields, blow_.launch);
  }

 private:
  Refusal use(World& world, const Press& press) override {
    begin(world, press.actor, press.with<Aim>().direction(world.actor(press.actor)));
    return {};
  }

  [[nodiscard]] double distance() const override { return distance_; }
  [[nodiscard]] std::optional<Blow> blow() const override { return blow_; }

  std::int64_t cut(World& world, const Actor& user, const Vec2& step) const override {
    return cut_disc(world, user, step, tunnel_);
  }

  void arrive(World& world, ActorId user) const override {
    world.kill(user, weapon());
    explode(world, {middle_of(world.actor(user)), charge_, weapon(), user});
  }

  Charge charge_{.damage = 50, .radius = 48, .push = 300};
  double distance_ = 200;
  double tunnel_ = 10;
  Blow blow_{.damage = 30, .launch = {0, -200}};
};

template <class T>
MechanicType describe_dash(const std::string& weapon, const char* doc,
                           std::vector<std::string> endings) {
  endings.insert(endings.end(), {"done", "blocked", "interrupted"});
  return describe_weapon<T, Aim>({
      .key = weapon,
      .doc = doc,
      .events = {{weapon, endings, "It ended, after `value` pixels."},
                 {"dig", {weapon}, "`subject` cut `value` pixels away on this tick."}},
  });
}

}  // namespace

MechanicType shovel_type() {
  MechanicType type = describe_dash<Shovel>(
      "shovel", "Digs along `angle`. Gravity waits while there is ground to dig.", {"no_ground"});
  type.events.push_back({"refused", {"no_ground"}, "There is nothing to dig that way."});
  return type;
}

MechanicType fire_punch_type() {
  return describe_dash<FirePunch>("fire_punch",
                                  "A rising blow that cuts terrain and launches its victims.", {});
}

MechanicType kamikaze_type() {
  MechanicType type = describe_dash<Kamikaze>(
      "kamikaze", "Flies along `angle`, tunnelling and striking, then explodes and dies.", {});
  type.events.push_back({"death", {"kamikaze"}, "The flight ended."});
  return type;
}

}  // namespace tickproof::pixel
