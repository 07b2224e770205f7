#include <fmt/core.h>

#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/rope_line.hpp"
#include "sim/mechanics/pixel/weapon.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::pixel {
namespace {

constexpr double kLongestSwingStep = 1.0 / 400;  // Seconds; and no step covers more than a pixel.
constexpr double kShortestFree = 2;              // Pixels of rope between the pivot and the hand.

class Ropes final : public Weapon {
 public:
  Ropes() : Weapon("rope") {}

  void declare(Fields& fields) override {
    fields
        .add("max_length", max_length_, "pixels", "How far the hook flies, and the rope pays out.")
        .above(0)
        .at_most(kMostLength);
    fields.add("speed", speed_, "pixels/s", "Of the hook.").above(0).at_most(kMostSpeed);
    fields.add("climb", climb_, "pixels/s", "`move = [0, 1]` climbs at this speed; -1 descends.")
        .between(0, kMostSpeed);
    fields.add("swing", swing_, "pixels/s^2", "`move = [1, 0]` pushes right with this; -1 left.")
        .between(0, 1e6);
  }

  Refusal press(World& world, const Press& press) override {
    if (press.name != "release") return Weapon::press(world, press);
    const auto rope = std::ranges::find(ropes_, press.actor, &Rope::user);
    if (rope == ropes_.end()) return "no_rope";
    rope->ending = "released";
    remove_ended(world);
    return {};
  }

  void decide(World& world) override {
    drop_broken(world);  // Before it swings, or it would wrap round a girder placed across it.
    for (const Rope& rope : ropes_) world.actor(rope.user).intent.carried |= rope.attached;
  }

  void move(World& world) override {
    for (Rope& rope : ropes_) {
      const std::size_t bends = rope.line.bends().size();
      rope.attached ? swing(world, rope) : fly_hook(world, rope);
      if (bends > 0) report_bends(world, rope, bends);
      if (world.explaining() && rope.attached) explain(world, rope);
    }
  }

  void react(World& world) override { drop_broken(world); }

  void record(const World& /*world*/, Recording& recording) const override {
    for (const Rope& rope : ropes_) {
      recording.body(rope.name, weapon(), placed(rope.hook))
          .set("heading", angle_of(rope.direction))
          .set("length", rope.length);
      for (std::size_t i = 1; i < rope.line.bends().size(); ++i) {
        recording.body(fmt::format("{}.{}", rope.name, i), "rope_bend",
                       placed(rope.line.bends()[i].place));
      }
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    for (const Rope& rope : ropes_) {
      if (!rope.line.is_clear(arena_of(world).terrain, middle_of(world.actor(rope.user)))) {
        return rope.name + " crosses the terrain";
      }
    }
    return {};
  }

 private:
  struct Rope {
    std::string name;
    ActorId user = kNobody;
    Vec2 origin, direction, hook;
    double length = 0;  // Flown by the hook; then from the anchor, round each bend, to the hand.
    bool attached = false;
    RopeLine line;
    std::string_view ending;
  };

  [[nodiscard]] int uses_a_turn() const override { return 0; }
  [[nodiscard]] Hold hold() const override { return {weapon(), /*hands_free=*/true}; }

  Refusal use(World& world, const Press& press) override {
    Actor& user = world.actor(press.actor);
    const Vec2 direction = press.with<Aim>().direction(user);
    face(user, direction);
    ropes_.push_back({.name = arena_of(world).next_name(weapon()),
                      .user = press.actor,
                      .origin = middle_of(user),
                      .direction = direction,
                      .hook = middle_of(user)});
    return {};
  }

  static void announce(World& world, const Rope& rope, std::string_view state, const Vec2& place) {
    world.emit({.kind = "rope",
                .subject = world.actor(rope.user).name,
                .other = rope.name,
                .detail = std::string(state),
                .value = rope.length,
                .place = placed(place)});
  }

  static void report_bends(World& world, const Rope& rope, std::size_t before) {
    const std::size_t now = rope.line.bends().size();
    if (now != before) announce(world, rope, now > before ? "wrap" : "unwrap", rope.line.pivot());
  }

  void drop_broken(World& world) {
    const Arena& arena = arena_of(world);
    for (Rope& rope : ropes_) {
      const Actor& user = world.actor(rope.user);
      if (!rope.ending.empty()) continue;
      if (!user.alive() || !holds(world, rope.user)) {
        rope.ending = "interrupted";
      } else if (rope.attached && arena.edited_on == world.tick()) {
        rope.line.drop_loose_bends(arena.terrain, middle_of(user));
        if (!rope.line.is_clear(arena.terrain, middle_of(user))) rope.ending = "cut";
        if (!arena.terrain.solid(rope.line.bends().front().pixel)) rope.ending = "anchor_lost";
      }
    }
    remove_ended(world);
  }

  void remove_ended(World& world) {
    std::erase_if(ropes_, [&](const Rope& rope) {
      if (rope.ending.empty()) return false;
      announce(world, rope, rope.ending, middle_of(world.actor(rope.user)));
      let_go(world, rope.user);
      return true;
    });
  }

  void fly_hook(World& world, Rope& rope) const {
    const double reach = std::min(max_length_, rope.length + speed_ / world.settings().tick_rate);
    const Vec2 way = rope.origin + rope.direction * reach - rope.hook;
    if (const auto hit = arena_of(world).terrain.cast(rope.hook, way)) {
      rope.hook = hit->before.nearest_to(rope.hook + way * hit->fraction);
      attach(world, rope, hit->pixel);
      return;
    }
    rope.hook += way;
    rope.length = reach;
    if (reach == max_length_) rope.ending = "missed";
  }

  void attach(World& world, Rope& rope, Pixel pixel) const {
    Actor& user = world.actor(rope.user);
    RopeLine line(rope.hook, pixel);
    // The user may have moved since the shot.
    if (!line.follow(arena_of(world).terrain, rope.origin, middle_of(user))) {
      rope.ending = "cut";
      return;
    }
    const double length = line.wrapped_length() + (middle_of(user) - line.pivot()).norm();
    rope.line = std::move(line);
    rope.length = std::max(length, std::min(kShortestFree, max_length_));
    rope.attached = true;
    user.grounded = false;
    user.intent.carried = true;
    announce(world, rope, "attached", pixel.centre());
  }

  void swing(World& world, Rope& rope) const {
    Actor& user = world.actor(rope.user);
    Air air(world.settings());
    air.integrator = Integrator::exact;
    air.acceleration.x() = swing_ * user.intent.move.x();
    const double dt = world.clock().dt();
    const double fastest =
        std::min(air.max_speed, user.velocity.norm() + air.acceleration.norm() * dt) + climb_;
    const auto steps = static_cast<int>(std::ceil(dt * std::max(1 / kLongestSwingStep, fastest)));
    for (int i = 0; i < steps; ++i) swing_step(world, rope, air, dt / steps);
    face(user, {user.intent.move.x(), 0});
  }

  /// Flies freely, is pulled back onto the rope's circle, and slides along any terrain.
  void swing_step(World& world, Rope& rope, const Air& air, double seconds) const {
    Actor& user = world.actor(rope.user);
    const Terrain& terrain = arena_of(world).terrain;
    const Vec2 feet = flat(user.position);
    const Motion start{middle_of(user), flat(user.velocity)};
    const Vec2 pivot = rope.line.pivot();
    const double wrapped = rope.line.wrapped_length();
    const double free = std::max(rope.length - wrapped, (start.place - pivot).norm());
    const double climbed = climb_ * user.intent.move.y() * seconds;
    const double wanted = std::clamp(free - climbed, std::min(free, kShortestFree),
                                     std::max(free, max_length_ - wrapped));

    const Air::Chord chord = air.chord(start.velocity, seconds);
    Motion next{start.place + chord.way, chord.velocity};
    if ((next.place - pivot).norm() > wanted) {
      const Vec2 outward = (next.place - pivot).normalized();
      next.place = pivot + outward * wanted;
      const double paying_out = std::max(0.0, wanted - free) / seconds;
      next.velocity -= outward * std::max(0.0, next.velocity.dot(outward) - paying_out);
    }
    const Slide slid =
        slide(terrain, feet, next.place - start.place, height_of(user), OnFloor::slide);
    if (slid.met_wall || (slid.met_floor && air.acceleration.x() == 0)) next.velocity.x() = 0;
    if (slid.met_floor || slid.met_ceiling) next.velocity.y() = 0;

    user.position = placed(slid.end);
    next.place = middle_of(user);
    const double distance = (next.place - pivot).norm();
    const bool is_possible = (!slid.met_any() || distance <= std::max(free, wanted)) &&
                             (climbed > 0 || limit_energy(start, air.acceleration, next)) &&
                             rope.line.follow(terrain, start.place, next.place);
    user.position = placed(is_possible ? slid.end : feet);
    user.velocity = is_possible ? placed(next.velocity) : Vec3::Zero();
    if (is_possible && climbed != 0) rope.length = wrapped + std::max(wanted, distance);
  }

  static void explain(World& world, const Rope& rope) {
    const Actor& user = world.actor(rope.user);
    const Vec2& pivot = rope.line.pivot();
    const double free = rope.length - rope.line.wrapped_length();
    const double slack = std::max(0.0, free - (middle_of(user) - pivot).norm());
    world.explain({.subject = user.name,
                   .other = rope.name,
                   .reason = slack > 1e-6 ? "slack" : "taut",
                   .margin = slack,
                   .unit = "pixels",
                   .text = fmt::format("{:.4g} of its {:.4g} pixels hang from ({:.6g}, {:.6g})",
                                       free, rope.length, pivot.x(), pivot.y())});
  }

  double max_length_ = 400;
  double speed_ = 1500;
  double climb_ = 100;
  double swing_ = 200;

  std::vector<Rope> ropes_;
};

}  // namespace

MechanicType rope_type() {
  return describe_weapon<Ropes, Aim>({
      .key = "rope",
      .doc = "Fires a hook. On it the actor swings and climbs, and the rope wraps round corners.",
      .controls = {"move"},
      .presses = {{"release", "Lets go of the rope, keeping the velocity."}},
      .events = {{"rope",
                  {"attached", "missed", "wrap", "unwrap", "released", "anchor_lost", "cut",
                   "interrupted"},
                  "What became of the rope `other`; `value` is its length."},
                 {"refused", {"no_rope"}, "A `release` with no rope out."}},
      .body_columns = {{"heading", "deg", "The direction of travel: 0 is right and 90 is up."},
                       {"length", "pixels", "Of a rope, from its hook to the hand."}},
  });
}

}  // namespace tickproof::pixel
