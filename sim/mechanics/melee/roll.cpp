#include "sim/mechanics/melee/roll.hpp"

#include <fmt/core.h>

#include "sim/base/angles.hpp"
#include "sim/mechanics/melee/progress.hpp"
#include "sim/world/world.hpp"

namespace tickproof {
namespace {

class Roll final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("distance", distance_, "units", "How far a roll goes, if nothing is in the way.")
        .between(0, 1e6);
    fields.add("duration", duration_, "s", "How long it takes.").above(0);
    fields
        .add("invulnerable", invulnerable_, "s",
             "The first and last moments of the roll at which hits miss. Equal times mean never.")
        .at_least(0);
    fields.add("cooldown", cooldown_, "s", "From its end until the next roll.").at_least(0);
  }

  void validate() const override {
    require(invulnerable_.x() <= invulnerable_.y(), "invulnerable",
            "must not end before it starts");
  }

  Refusal press(World& world, const Press& /*roll*/) override {
    const Actor& self = world.actor(actor());
    if (is_rolling(world)) return "busy";
    if (world.tick() < ready_on_) return "cooldown";
    if (!self.grounded) return "airborne";
    const Vec2 stick = self.intent.move == Vec2::Zero() ? Vec2(1, 0) : self.intent.move;
    const double yaw = wrap_degrees(self.yaw + yaw_of(stick));
    way_ = distance_ * heading(yaw);
    began_on_ = world.tick();
    ends_on_ = began_on_ + std::max<Tick>(world.clock().ticks_in(duration_), 1);
    ready_on_ = began_on_ + world.clock().ticks_in(duration_ + cooldown_);
    world.emit({.kind = "roll", .subject = name(), .place = self.position});
    return {};
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId /*actor*/,
                                std::string_view input) const override {
    if (!is_rolling(world)) return {};
    return input == "attack" || input == "equip" || input == "jump" ? "busy" : "";
  }

  void decide(World& world) override {
    if (!is_rolling(world) || !world.actor(actor()).alive()) return;
    const Tick ticks = world.tick() - began_on_;
    const double share = melee::progress(world.clock(), ticks + 1, duration_) -
                         melee::progress(world.clock(), ticks, duration_);
    world.actor(actor()).intent.steer(share * way_, Steering::action);
  }

  bool evades(World& world, const Hit& hit) override {
    if (!is_rolling(world)) return false;
    const Clock clock = world.clock();
    const Tick ticks = world.tick() - began_on_;
    const bool dodged = invulnerable_.x() < invulnerable_.y() &&
                        ticks >= clock.ticks_in(invulnerable_.x()) &&
                        ticks <= clock.tick_at(invulnerable_.y());
    if (world.explaining()) explain(world, hit, dodged);
    if (!dodged) return false;
    world.emit({.kind = "dodged",
                .subject = name(),
                .other = world.attacker_of(hit),
                .detail = hit.weapon,
                .value = clock.seconds(ticks),
                .place = hit.place});
    return true;
  }

  void struck(World& world, Hit& hit) override {
    if (!is_rolling(world)) return;
    ends_on_ = world.tick();
    ready_on_ = world.tick() + world.clock().ticks_in(cooldown_);
    world.emit({.kind = "interrupted",
                .subject = name(),
                .other = world.attacker_of(hit),
                .detail = "roll",
                .place = world.actor(actor()).position});
  }

 private:
  [[nodiscard]] bool is_rolling(const World& world) const { return world.tick() < ends_on_; }

  void explain(World& world, const Hit& hit, bool dodged) const {
    const double time = world.clock().seconds(world.tick() - began_on_);
    const char* outside = time < invulnerable_.x() ? "before_window" : "after_window";
    world.explain({.subject = name(),
                   .other = world.attacker_of(hit),
                   .reason = dodged ? "dodged" : outside,
                   .margin = std::abs(std::min(time - invulnerable_.x(), invulnerable_.y() - time)),
                   .unit = "s",
                   .text = fmt::format("{:.4g} s into the roll; hits miss from {} to {} s", time,
                                       invulnerable_.x(), invulnerable_.y())});
  }

  double distance_ = 200;
  double duration_ = 0.6;
  Vec2 invulnerable_{0.05, 0.4};
  double cooldown_ = 0.2;

  Vec2 way_ = Vec2::Zero();
  Tick began_on_ = 0;
  Tick ends_on_ = 0;
  Tick ready_on_ = 0;
};

}  // namespace

MechanicType roll_type() {
  return describe<Roll>({
      .key = "roll",
      .family = "melee",
      .doc = "Rolls along the move input, or forward, and for part of the roll cannot be hit.",
      .needs = {"walk"},
      .presses = {{"roll", "Starts a roll."}},
      .events =
          {{"roll", {}, "A roll began."},
           {"dodged",
            {},
            "A hit by `other` missed; `detail` is the weapon, `value` the time into the roll.",
            kAnyWeapon},
           {"interrupted", {"roll"}, "A hit by `other` cancelled the roll."},
           {"refused",
            {"busy", "cooldown", "airborne"},
            "A press during a roll, or a roll too soon after one or off the ground."}},
  });
}

}  // namespace tickproof
