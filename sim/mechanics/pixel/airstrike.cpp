#include <fmt/core.h>

#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {
namespace {

constexpr double kDropLine = -32;     // The y at which bombs start.
constexpr double kLongestFall = 600;  // Seconds; it bounds the work of trial shots.

enum class Aiming : std::uint8_t { straight, bisect, exact };
enum class Side : std::uint8_t { left, right };

template <class Member>
void declare_aiming(Fields& fields, Member& member, std::string_view doc) {
  fields.add("aim", member, "", doc).one_of({"straight", "bisect", "exact"});
}

struct Call : Params {
  Vec2 target = Vec2::Zero();
  Side from = Side::left;
  std::optional<Aiming> aim;

  void declare(Fields& fields) override {
    fields.add("target", target, "pixels", "The point for the middle bomb.")
        .is(Geometry::point)
        .required();
    fields.add("from", from, "", "The side that the bombs come from.").one_of({"left", "right"});
    declare_aiming(fields, aim, "Default: the weapon's `aim`.");
  }
};

/// The three ways of finding the x at which to release a bomb.
struct Sights {
  Air air;
  Vec2 velocity;
  Vec2 target;

  [[nodiscard]] double height() const { return target.y() - kDropLine; }

  /// As if bombs flew straight.
  [[nodiscard]] double straight() const {
    return target.x() - height() * velocity.x() / velocity.y();
  }

  /// Moving by each tick's new velocity is like starting half a tick's acceleration faster.
  [[nodiscard]] Vec2 effective_velocity() const {
    const double lead = air.integrator == Integrator::exact ? 0 : air.chord_seconds / 2;
    return velocity + air.acceleration * lead;
  }

  /// The root of g t^2 / 2 + v t = height, in the form that holds with no gravity too.
  [[nodiscard]] double time_of_fall() const {
    const double down = effective_velocity().y();
    return 2 * height() / (down + std::sqrt(down * down + 2 * air.acceleration.y() * height()));
  }

  [[nodiscard]] double exact() const {
    const double time = time_of_fall();
    return target.x() - (effective_velocity().x() + air.acceleration.x() * time / 2) * time;
  }

  /// How far right of the target a trial bomb, in open air, comes down.
  [[nodiscard]] double miss(double release) const {
    for (Motion bomb{{release, kDropLine}, velocity};;) {
      const Air::Chord chord = air.chord(bomb.velocity, air.chord_seconds);
      const double share = (target.y() - bomb.place.y()) / chord.way.y();
      if (share <= 1) return bomb.place.x() + chord.way.x() * share - target.x();
      bomb = {bomb.place + chord.way, chord.velocity};
    }
  }

  [[nodiscard]] double bisect(double margin) const {
    constexpr int kMostHalvings = 64;  // By then, a double can do no better.
    double reach = height();
    while (miss(target.x() - reach) > 0 || miss(target.x() + reach) < 0) reach *= 2;
    double release = target.x();
    for (int halving = 0; halving < kMostHalvings; ++halving) {
      const double off = miss(release);
      if (std::abs(off) <= margin) break;
      reach /= 2;
      release += off > 0 ? -reach : reach;
    }
    return release;
  }
};

class Airstrike final : public Weapon {
 public:
  Airstrike() : Weapon("airstrike") {}

  void declare(Fields& fields) override {
    charge_.declare(fields);
    fields.add("bombs", bombs_, "", "How many fall.").between(1, 1000);
    fields.add("spacing", spacing_, "pixels", "Between them.").between(0, kMostLength);
    fields.add("speed", speed_, "pixels/s", "At which they leave the drop line.")
        .between(1, kMostSpeed);
    declare_aiming(fields, aim_, "How the release point is found.");
    fields.add("margin", margin_, "pixels", "How near a trial shot must come, for \"bisect\".")
        .above(0);
  }

 private:
  Refusal use(World& world, const Press& press) override {
    const auto& call = press.with<Call>();
    Arena& arena = arena_of(world);
    const Sights sights{
        .air = Air::for_bombs(world.settings()),
        .velocity = Vec2(call.from == Side::left ? 0.5 : -0.5, 1).normalized() * speed_,
        .target = call.target};
    const bool is_reachable = sights.height() > 0 && call.target.y() <= arena.terrain.height();
    if (!is_reachable || sights.time_of_fall() > kLongestFall) return "out_of_range";

    const double release = release_point(sights, call.aim.value_or(aim_));
    if (world.explaining()) explain(world, press.actor, sights, release);
    for (int bomb = 0; bomb < bombs_; ++bomb) {
      const double x = release + (bomb - (bombs_ - 1) / 2.0) * spacing_;
      arena.projectiles.push_back({.name = arena.next_name(weapon()),
                                   .kind = weapon(),
                                   .owner = press.actor,
                                   .motion = {{x, kDropLine}, sights.velocity},
                                   .charge = charge_,
                                   .trigger = Projectile::Trigger::contact});
    }
    return {};
  }

  [[nodiscard]] double release_point(const Sights& sights, Aiming aim) const {
    if (aim == Aiming::straight) return sights.straight();
    return aim == Aiming::bisect ? sights.bisect(margin_) : sights.exact();
  }

  static void explain(World& world, ActorId caller, const Sights& sights, double release) {
    const double miss = sights.miss(release);
    world.explain({.subject = world.actor(caller).name,
                   .reason = "released",
                   .margin = std::abs(miss),
                   .unit = "pixels",
                   .text = fmt::format("released at x = {:.6g}, the middle bomb falls for {:.3g} s "
                                       "and in open air comes {:.3f} pixels {} of the target",
                                       release, sights.time_of_fall(), std::abs(miss),
                                       miss < 0 ? "left" : "right")});
  }

  Charge charge_{.damage = 30, .radius = 20, .push = 180};
  int bombs_ = 7;
  double spacing_ = 30;
  double speed_ = 200;
  Aiming aim_ = Aiming::exact;
  double margin_ = 0.5;
};

}  // namespace

MechanicType airstrike_type() {
  return describe_weapon<Airstrike, Call>({
      .key = "airstrike",
      .doc = "Drops a row of bombs, which the wind carries, from above the map onto a target.",
      .events = {{"refused", {"out_of_range"}, "The bombs could not reach the target."}},
  });
}

}  // namespace tickproof::pixel
