#include "sim/mechanics/aim/rule.hpp"

namespace tickproof::aim {

void Rule::declare(Fields& fields) {
  fields.add("width", width, "deg", "The cone's full angle from side to side.").between(0, 360);
  fields.add("height", height, "deg", "Its full angle from top to bottom.").between(0, 180);
  fields.add("range", range, "units", "How far it locks and shoots.")
      .between(0, limits::kCoordinate);
  fields.add("inset", inset, "units", "How far inside a target's outline its points lie.")
      .at_least(0);
  fields.add("select", select, "", "Prefer the closest target, or the one nearest the crosshair.")
      .one_of({"closest", "angle"});
  fields.add("mode", mode, "", "The rule. Of the keys above, Doom's uses only `range`.")
      .one_of({"six_point", "doom"});
}

Box Cone::bounds(const View& view) const {
  const double reach = range * (1 + 1e-9) + 1e-6;  // Generous, since `fate` decides.
  if (width.half().cos <= 0) return Box{view.eye, view.eye}.grown(reach);
  // Seen from above, the cone lies in a strip along the yaw. Pitching swings part of it behind.
  const double behind = reach * std::abs(view.pitch.sin) * height.half().sin;
  const double aside = reach * width.half().sin + 1e-6;
  const Vec3 along(view.yaw.cos, view.yaw.sin, 0);
  const Box strip = Box::spanning(view.eye + reach * along,
                                  view.eye - (view.pitch.cos < 0 ? reach : behind) * along);
  return strip.grown(
      Vec3(aside * std::abs(along.y()) + 1e-6, aside * std::abs(along.x()) + 1e-6, reach));
}

void sort_by_preference(std::span<Candidate> candidates) {
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    return std::tie(a.cost, a.distance, a.target->rank) <
           std::tie(b.cost, b.distance, b.target->rank);
  });
}

std::array<Vec3, 6> aim_points(const Target& target, const View& view, double inset) {
  const Vec2 toward = flat(target.centre - view.eye);
  const double length = toward.norm();
  const Vec2 facing = length > 0 ? Vec2(toward / length) : Vec2(view.yaw.cos, view.yaw.sin);
  const double half_width = std::max(std::min(target.size.x(), target.size.y()) / 2 - inset, 0.0);
  const Vec3 right(facing.y() * half_width, -facing.x() * half_width, 0);
  const Vec3 up(0, 0, std::max(target.size.z() / 2 - inset, 0.0));
  const Vec3& centre = target.centre;
  return {centre,
          centre + up,
          centre + up + right,
          centre + up - right,
          centre - up + right,
          centre - up - right};
}

Vec3 shot_direction(const View& view, const std::optional<Lock>& lock) {
  if (!lock || lock->place == view.eye) return view.forward();
  return (lock->place - view.eye).normalized();
}

void ShotLine::offer(const Target& target) {
  // With no inset a lock lies on the box's very edge, where rounding must not make the shot miss.
  constexpr double kGraze = 1e-9;  // units
  const Box box = Box::around(target.centre, target.size);
  std::optional<Span> span = clip_to_box(box.grown(kGraze), eye_, direction_, {0, distance_});
  if (!span) return;
  if (const auto exact = clip_to_box(box, eye_, direction_, {0, kInfinity})) span = exact;
  if (span->enter > distance_) return;
  if (target_ != nullptr && span->enter == distance_ && target_->rank < target.rank) return;
  target_ = &target;
  distance_ = span->enter;
}

}  // namespace tickproof::aim
