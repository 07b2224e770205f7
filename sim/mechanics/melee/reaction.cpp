#include "sim/mechanics/melee/reaction.hpp"

#include <fmt/core.h>

#include "sim/mechanics/melee/progress.hpp"
#include "sim/mechanics/melee/sector.hpp"
#include "sim/world/world.hpp"

namespace tickproof {
namespace {

/// Every actor has one, so until it is hit each hook is a single comparison.
class Reaction final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("stagger", stagger_, "s", "How long a hit stops attacks and rolls, and pushes.")
        .at_least(0);
    fields.add("flatten", flatten_, "",
               "Whether a hit's height is ignored. `false` reproduces a common bug.");
  }

  void struck(World& world, Hit& hit) override {
    const Actor& self = world.actor(actor());
    const melee::HitSide side = melee::hit_side(hit.place - self.position, self.yaw, flatten_);
    hit.sector = melee::name_of(side.sector);
    Event event{.kind = "hit_reaction",
                .subject = name(),
                .other = world.attacker_of(hit),
                .detail = hit.sector,
                .value = side.angle,
                .place = hit.place};
    world.emit(event);
    if (world.explaining()) explain(world, hit, side);

    const Tick ticks = world.clock().ticks_in(stagger_);
    staggered_until_ = world.tick() + ticks;
    if (hit.knockback == 0 || !self.walk_speed || !self.alive()) return;
    pushed_on_ = world.tick();
    stumbling_until_ = world.tick() + std::max<Tick>(ticks, 1);
    push_ = hit.knockback * melee::away_from(side.sector, self.yaw);
    event.kind = "stumble";
    event.value = hit.knockback;
    event.place = self.position;
    world.emit(std::move(event));
  }

  void decide(World& world) override {
    if (world.tick() > stumbling_until_ || !world.actor(actor()).alive()) return;
    const Tick ticks = world.tick() - pushed_on_;
    const double share = melee::progress(world.clock(), ticks, stagger_) -
                         melee::progress(world.clock(), ticks - 1, stagger_);
    world.actor(actor()).intent.steer(share * push_, Steering::forced);
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId /*actor*/,
                                std::string_view input) const override {
    if (world.tick() > staggered_until_) return {};
    if (input == "jump") return world.tick() <= stumbling_until_ ? "busy" : "";
    return input == "attack" || input == "equip" || input == "roll" ? "busy" : "";
  }

 private:
  void explain(World& world, const Hit& hit, const melee::HitSide& side) const {
    world.explain({.subject = name(),
                   .other = world.attacker_of(hit),
                   .reason = hit.sector,
                   .margin = side.margin,
                   .unit = "degrees",
                   .text = fmt::format("hit {:.6g} degrees {} of its forward{}",
                                       std::abs(side.angle), side.angle < 0 ? "left" : "right",
                                       flatten_ ? "" : ", measured in 3D")});
  }

  Tick stumbling_until_ = -1;
  Tick staggered_until_ = -1;
  Tick pushed_on_ = 0;
  Vec2 push_ = Vec2::Zero();

  double stagger_ = 0.4;
  bool flatten_ = true;
};

}  // namespace

MechanicType reaction_type() {
  const std::vector<std::string> sectors(melee::kSectorNames.begin(), melee::kSectorNames.end());
  return describe<Reaction>({
      .key = "reaction",
      .family = "melee",
      .doc = "Finds the side that each hit came from, and stumbles away. Every actor has it.",
      .always = true,
      .events = {{"hit_reaction", sectors,
                  "`other` hit the actor; `value` is the angle from its forward, right positive."},
                 {"stumble", sectors,
                  "A walker is knocked away from that sector; `value` is the distance."},
                 {"refused", {"busy"}, "A press during the stagger."}},
      .sectors = sectors,
      .exempt = {.mirroring = true},  // A hit on the line between two sectors goes clockwise.
  });
}

}  // namespace tickproof
