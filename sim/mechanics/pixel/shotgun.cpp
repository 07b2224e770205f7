#include <fmt/core.h>

#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {
namespace {

class Shotgun final : public Weapon {
 public:
  Shotgun() : Weapon("shotgun") {}

  void declare(Fields& fields) override {
    charge_.declare(fields);
    fields.add("shots", shots_, "", "Presses that a turn allows.").at_least(1);
    fields.add("range", range_, "pixels", "How far a shot goes. The default crosses any map.")
        .between(0, kMostLength);
  }

  void detect(World& world) override {
    for (const Shot& shot : std::exchange(due_, {})) fire(world, shot);
  }

 private:
  struct Shot {
    ActorId shooter;
    Vec2 direction;
  };

  Refusal use(World& world, const Press& press) override {
    Actor& shooter = world.actor(press.actor);
    due_.push_back({press.actor, press.with<Aim>().direction(shooter)});
    face(shooter, due_.back().direction);
    return {};
  }

  [[nodiscard]] int uses_a_turn() const override { return shots_; }

  void fire(World& world, const Shot& shot) const {
    const Vec2 from = middle_of(world.actor(shot.shooter));
    const std::optional<Impact> impact =
        first_impact(world, from, shot.direction * range_, shot.shooter);
    if (world.explaining()) explain(world, shot, from, impact);
    if (impact) explode(world, {impact->place, charge_, weapon(), shot.shooter});
  }

  static void explain(World& world, const Shot& shot, const Vec2& from,
                      const std::optional<Impact>& impact) {
    Decision decision{.subject = world.actor(shot.shooter).name,
                      .reason = "missed",
                      .text = "the shot met no terrain and no actor"};
    if (impact) {
      const Pixel pixel = Pixel::at(impact->place);
      decision.reason = impact->actor == kNobody ? "hit_terrain" : "hit_actor";
      if (impact->actor != kNobody) decision.other = world.actor(impact->actor).name;
      decision.text = fmt::format("the shot stopped at pixel ({}, {}), after {:.4g} pixels",
                                  pixel.x, pixel.y, (impact->place - from).norm());
    }
    world.explain(std::move(decision));
  }

  Charge charge_{.damage = 25, .radius = 23, .push = 150};
  int shots_ = 2;
  double range_ = kMostLength;

  std::vector<Shot> due_;
};

}  // namespace

MechanicType shotgun_type() {
  return describe_weapon<Shotgun, Aim>({
      .key = "shotgun",
      .doc = "Follows a line of pixels, and explodes at the first solid one or other actor.",
  });
}

}  // namespace tickproof::pixel
