// The shovel, the fire punch and the kamikaze: each carries its user along a line, cutting its way.
#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {
namespace {

class Dasher : public Weapon {
 public:
  void decide(World& world) override {
    for (const Dash& dash : dashes_) world.actor(dash.user).intent.carried = true;
  }

  void move(World& world) override {
    for (Dash& dash : dashes_) advance(world, dash);
  }

  void detect(World& world) override {
    for (Dash& dash : dashes_) strike_along(world, dash);
  }

  /// After the hits, so that two who meet both land theirs.
  void resolve(World& world) override { conclude(world); }
  /// A kamikaze's blast comes after the other hits.
  void react(World& world) override { conclude(world); }

 protected:
  struct Dash {
    ActorId user = kNobody;
    Vec2 start, direction;
    Tick began_on = 0;
    double gone = 0;
    Rect swept_from;  // The user's box before this tick's move.
    Vec2 swept_way = Vec2::Zero();
    std::vector<ActorId> victims;
    std::string_view ending;  // Why it stops on this tick.
  };

  /// What it does to those in its way.
  struct Blow {
    double damage = 0;
    double reach = 0;  // Pixels beyond the box, on the side that the user faces.
    Vec2 launch;       // Pixels a second, for a user who faces right.
  };

  Dasher(std::string_view weapon, double speed) : Weapon(weapon), speed_(speed) {}

  void declare_speed(Fields& fields) {
    fields.add("speed", speed_, "pixels/s", "Along its line.").above(0).at_most(kMostSpeed);
  }
  [[nodiscard]] double speed() const { return speed_; }

  void begin(World& world, ActorId id, const Vec2& direction) {
    Actor& user = world.actor(id);
    face(user, direction);
    user.grounded = false;
    dashes_.push_back({.user = id,
                       .start = flat(user.position),
                       .direction = direction,
                       .began_on = world.tick(),
                       .swept_from = Rect::of(user)});
  }

  [[nodiscard]] virtual double distance() const = 0;
  /// Clears the way for a user who is about to be `step` further on. Returns the pixels removed.
  virtual std::int64_t cut(World& world, const Actor& user, const Vec2& step) const = 0;
  [[nodiscard]] virtual bool has_ground(const World& /*world*/, const Actor& /*user*/,
                                        const Vec2& /*direction*/) const {
    return true;
  }
  [[nodiscard]] virtual std::optional<Blow> blow() const { return std::nullopt; }
  virtual void finish_dash(World& /*world*/, const Dash& /*dash*/) const {}

 private:
  [[nodiscard]] bool holds_user() const override { return true; }

  void conclude(World& world) {
    std::vector<Dash> ended;
    for (Dash& dash : dashes_) {
      Actor& user = world.actor(dash.user);
      std::string_view& holder = arena_of(world).holders[dash.user];
      if (holder != weapon() || !user.alive()) dash.ending = "interrupted";
      if (dash.ending.empty()) continue;
      if (std::exchange(holder, {}) == weapon()) user.velocity.setZero();
      world.emit({.kind = std::string(weapon()),
                  .subject = user.name,
                  .detail = std::string(dash.ending),
                  .value = dash.gone,
                  .place = user.position});
      if (dash.ending != "interrupted") ended.push_back(dash);
    }
    std::erase_if(dashes_, [](const Dash& dash) { return !dash.ending.empty(); });
    for (const Dash& dash : ended) finish_dash(world, dash);
  }

  /// Goes by whole pixels from its start, so that the tunnel is the same at every tick rate.
  void advance(World& world, Dash& dash) const {
    Actor& user = world.actor(dash.user);
    const double due = speed_ * world.clock().seconds(world.tick() - dash.began_on + 1);
    const double goal = due >= distance() - Clock::kSlack ? distance() : due;
    const Vec2 before = flat(user.position);
    dash.swept_from = Rect::of(user);
    std::int64_t removed = 0;
    while (dash.gone < goal && dash.ending.empty()) {
      const Vec2 next_stop =
          dash.start + dash.direction * std::min(std::floor(dash.gone) + 1, distance());
      if (dash.gone == std::floor(dash.gone)) {
        if (dash.gone > 0 && !has_ground(world, user, dash.direction)) {
          dash.ending = "no_ground";
          break;
        }
        removed += cut(world, user, next_stop - flat(user.position));
      }
      step_to(world, dash, std::min(std::floor(dash.gone) + 1, goal));
    }
    if (dash.gone >= distance()) dash.ending = "done";
    dash.swept_way = flat(user.position) - before;
    user.velocity = placed(dash.direction * speed_);
    if (removed == 0) return;
    world.emit({.kind = "dig",
                .subject = user.name,
                .detail = std::string(weapon()),
                .value = static_cast<double>(removed),
                .place = placed(middle_of(user))});
  }

  static void step_to(World& world, Dash& dash, double gone) {
    Actor& user = world.actor(dash.user);
    const Vec2 way = dash.start + dash.direction * gone - flat(user.position);
    const Slide slid =
        slide(arena_of(world).terrain, flat(user.position), way, height_of(user), OnFloor::stop);
    user.position = placed(slid.end);
    if (slid.met_any()) {
      dash.ending = "blocked";
    } else {
      dash.gone = gone;
    }
  }

  void strike_along(World& world, Dash& dash) const {
    const std::optional<Blow> dealt = blow();
    if (!dealt) return;
    const int facing = facing_of(world.actor(dash.user));
    Rect box = dash.swept_from;
    (facing > 0 ? box.high : box.low).x() += facing * dealt->reach;
    const Vec2 centre = (box.low + box.high) / 2;
    for (const ActorId id : world.actors_by_name()) {
      const Actor& victim = world.actor(id);
      if (id == dash.user || !victim.alive() || std::ranges::count(dash.victims, id) > 0) continue;
      const std::optional<double> entry =
          Rect::of(victim).grown(box.high - centre).entry(centre, dash.swept_way);
      if (!entry) continue;
      dash.victims.push_back(id);
      world.strike({.attacker = dash.user,
                    .victim = id,
                    .weapon = std::string(weapon()),
                    .damage = dealt->damage,
                    .place = placed(Rect::of(victim).nearest_to(centre + dash.swept_way * *entry)),
                    .direction = placed(dash.direction)});
      if (dealt->launch == Vec2::Zero()) continue;
      throw_actor(world, id, {dealt->launch.x() * facing, dealt->launch.y()});
    }
  }

  double speed_;
  std::vector<Dash> dashes_;
};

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

  void finish_dash(World& world, const Dash& dash) const override {
    world.kill(dash.user, weapon());
    explode(world, {middle_of(world.actor(dash.user)), charge_, weapon(), dash.user});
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
      .events = {{weapon, endings, "It ended, after `value` pixels."}},
  });
}

}  // namespace

MechanicType shovel_type() {
  return describe_dash<Shovel>(
      "shovel", "Digs along `angle`. Gravity waits while there is ground to dig.", {"no_ground"});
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
