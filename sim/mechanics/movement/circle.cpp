#include "sim/mechanics/movement/circle.hpp"

#include <fmt/core.h>

#include "sim/world/world.hpp"

namespace tickproof {
namespace {

class Circle final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("centre", centre_, "units", "The circle's centre, as [x, y].").is(Geometry::point);
    fields.add("radius", radius_, "units", "Its radius.").above(0).at_most(limits::kCoordinate);
    fields
        .add("look_ahead", look_ahead_, "deg",
             "How far round the actor aims. 0 is one tick's travel; more cuts inside the circle.")
        .between(0, 180);
  }

  void decide(World& world) override {
    Actor& self = world.actor(actor());
    const double travel = self.intent.move.x() * self.walk_speed.value_or(0) * world.clock().dt();
    self.intent.steer(travel == 0 ? Vec2::Zero() : way_round(self, travel), Steering::path);
    if (!world.explaining() || travel == 0) return;
    world.explain({.subject = name(),
                   .reason = travel > 0 ? "counter_clockwise" : "clockwise",
                   .text = fmt::format("starts {:.6g} units from the centre; the radius is {}",
                                       (flat(self.position) - centre_).norm(), radius_)});
  }

 private:
  /// Collision knows only straight moves, so this is a chord. `travel` is negative for clockwise.
  [[nodiscard]] Vec2 way_round(const Actor& self, double travel) const {
    const Vec2 offset = flat(self.position) - centre_;
    const double angle = offset == Vec2::Zero() ? self.yaw : yaw_of(offset);
    const double step = std::abs(travel);
    const double ahead = look_ahead_ > 0 ? look_ahead_ : std::min(step / radius_ / kPi, 1.0) * 180;
    const Vec2 way = radius_ * heading(angle + std::copysign(ahead, travel)) - offset;
    return way.norm() <= step ? way : Vec2(way * (step / way.norm()));
  }

  Vec2 centre_ = Vec2::Zero();
  double radius_ = 256;
  double look_ahead_ = 0;
};

}  // namespace

MechanicType circle_type() {
  return describe<Circle>({
      .key = "circle",
      .family = "world3d",
      .doc = "Walks round a circle: forward is counter-clockwise, and back is clockwise.",
      .needs = {"walk"},
      .controls = {"move"},
      .exempt = {.mirroring = true},  // Forward is counter-clockwise in a mirror too.
  });
}

}  // namespace tickproof
