#include "sim/mechanics/effects/leaves.hpp"

#include <fmt/core.h>

#include <deque>

#include "sim/geometry/hull.hpp"
#include "sim/world/recording.hpp"

namespace tickproof {
namespace {

constexpr double kMostLeaves = 1e6;  // Alive at once, from one source.

class Leaves final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("position", position_, "units", "The centre of the box that leaves start in.")
        .is(Geometry::point)
        .required();
    fields.add("box", box_, "units", "That box's size.").between(0, limits::kCoordinate);
    fields.add("rate", rate_, "1/s", "How many start each second.").between(0, kMostLeaves);
    fields.add("fall_speed", fall_speed_, "units/s", "How fast they sink.").between(0, 1e6);
    fields.add("sway", sway_, "units", "How far they swing to either side.").between(0, 1e6);
    fields.add("sway_period", sway_period_, "s", "The time of one swing there and back.")
        .at_least(0.001);
    fields.add("lifetime", lifetime_, "s", "How long each lasts, falling or at rest.").above(0);
  }

  void validate() const override {
    require(rate_ * lifetime_ <= kMostLeaves, "rate",
            fmt::format("times 'lifetime' is past the limit of {} live leaves", kMostLeaves));
  }

  void debris(World& world) override {
    while (!leaves_.empty() && world.tick() >= leaves_.front().ends) leaves_.pop_front();
    for (Leaf& leaf : leaves_) {
      if (!is_held_up(world, leaf)) drift(world, leaf);
    }
    while (rate_ > 0 && world.tick() >= world.clock().ticks_in(next_time())) spawn(world);
  }

  void record(const World& /*world*/, Recording& recording) const override {
    for (const Leaf& leaf : leaves_) {
      recording.body(leaf.name, "leaf", leaf.place).set("yaw", leaf.yaw);
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& /*world*/) const override {
    if (static_cast<double>(leaves_.size()) < rate_ * lifetime_ + 1) return {};
    return fmt::format("{} has {} live leaves", name(), leaves_.size());
  }

 private:
  struct Leaf {
    std::string name;
    Vec3 place;
    Vec2 across;       // The line of its sway.
    double swing = 0;  // How far along that line it would be with nothing in the way.
    double yaw = 0;
    double spin = 0;  // degrees a second
    Tick began = 0, ends = 0;
    std::optional<Obstacle> ground;
  };

  [[nodiscard]] double next_time() const { return static_cast<double>(spawned_ + 1) / rate_; }

  void spawn(World& world) {
    constexpr double kFastestSpin = 180;  // degrees a second
    Leaf leaf{.began = world.tick(), .ends = world.clock().ticks_in(next_time() + lifetime_)};
    leaf.name = fmt::format("{}#{}", name(), ++spawned_);
    for (int axis = 0; axis < 3; ++axis) {
      leaf.place[axis] = position_[axis] + box_[axis] * random().uniform(-0.5, 0.5);
    }
    leaf.yaw = random().uniform(-180, 180);
    leaf.across = heading(leaf.yaw);
    leaf.spin = random().uniform(-kFastestSpin, kFastestSpin);
    emit(world, leaf, "spawn");
    if (leaf.ends > leaf.began) leaves_.push_back(std::move(leaf));
  }

  /// A fixture may go from under a leaf; the level never does.
  static bool is_held_up(const World& world, const Leaf& leaf) {
    if (!leaf.ground) return false;
    const Vec3 reach(0, 0, kTouching);
    return leaf.ground->kind == Obstacle::Kind::triangle ||
           world.scenery().blocks(leaf.place + reach, leaf.place - reach);
  }

  void drift(World& world, Leaf& leaf) const {
    const Clock clock = world.clock();
    const double age = clock.seconds(world.tick() - leaf.began);
    const double swing = sway_ * sin_cos(360 * age / sway_period_).sin;
    // After a rest, only this tick's part of the swing is made.
    if (leaf.ground) leaf.swing = sway_ * sin_cos(360 * (age - clock.dt()) / sway_period_).sin;
    const Vec3 drop(0, 0, -fall_speed_ * clock.dt());
    const Vec3 way = with_z((swing - leaf.swing) * leaf.across, drop.z());
    leaf.swing = swing;
    leaf.yaw = wrap_degrees(leaf.yaw + leaf.spin * clock.dt());
    leaf.ground.reset();
    if (!world.scenery().blocks(leaf.place, leaf.place + way)) {
      leaf.place += way;
      return;
    }
    // It slips down a wall, and stops only on what is under it.
    const std::optional<RayHit> below = world.scenery().cast(leaf.place, leaf.place + drop);
    leaf.place += (below ? below->fraction : 1) * drop;
    if (!below) return;
    leaf.ground = below->obstacle;
    emit(world, leaf, "land");
  }

  void emit(World& world, const Leaf& leaf, const char* detail) const {
    world.emit({.kind = "leaf",
                .subject = name(),
                .other = leaf.name,
                .detail = detail,
                .place = leaf.place});
  }

  Vec3 position_ = Vec3::Zero();
  Vec3 box_{256, 256, 64};
  double rate_ = 5;
  double fall_speed_ = 40;
  double sway_ = 16;
  double sway_period_ = 2;
  double lifetime_ = 10;

  std::deque<Leaf> leaves_;  // Oldest first.
  std::int64_t spawned_ = 0;
};

}  // namespace

MechanicType leaves_type() {
  return describe<Leaves>({
      .key = "leaves",
      .family = "world3d",
      .doc = "Leaves that start in a box, sway and turn as they fall, and rest where they land.",
      .scope = Scope::placed,
      .events = {{"leaf", {"spawn", "land"}, "The leaf `other` started, or came to rest."}},
      .body_columns = {{"yaw", "deg", "Which way the body faces."}},
      .exempt = {.mirroring = true},  // Random places are not mirrored.
  });
}

}  // namespace tickproof
