#include "sim/mechanics/melee/senses.hpp"

#include "sim/base/angles.hpp"

namespace tickproof::melee {
namespace {

constexpr double kEdge = 1e-9;  // degrees, units or units/s; rounding must not decide an edge

}  // namespace

Judged<View> look(const Senses& senses, double yaw, const Presence& other) {
  const double beyond = other.offset.norm() - senses.sight;
  if (beyond > kEdge) return {View::out_of_sight, beyond};
  const Vec2 way = flat(other.offset);
  const double aside = way == Vec2::Zero() ? 0 : std::abs(turn_between(yaw, yaw_of(way)));
  const double outside = aside - senses.field_of_view / 2;
  return {outside > kEdge ? View::outside_field : View::in_view, std::abs(outside)};
}

Judged<Noise> listen(const Senses& senses, const Presence& other) {
  const double beyond = other.offset.norm() - senses.hearing;
  if (beyond > kEdge) return {Noise::out_of_earshot, beyond};
  const double excess = other.walk_speed ? other.speed - *other.walk_speed / 2 : 0;
  return {excess > kEdge ? Noise::heard : Noise::quiet, std::abs(excess)};
}

Box noticeable_region(const Senses& senses, const Vec3& centre, double yaw) {
  Box region = Box{centre, centre}.grown(Vec3(0, 0, senses.sight));
  const auto include = [&](double angle) {
    const Vec3 edge = centre + with_z(senses.sight * heading(angle), 0);
    region = region.joined({edge, edge});
  };
  const double half = senses.field_of_view / 2;
  include(yaw - half);
  include(yaw + half);
  for (const double axis : {0.0, 90.0, 180.0, -90.0}) {
    if (std::abs(turn_between(yaw, axis)) <= half) include(axis);
  }
  return region.joined(Box{centre, centre}.grown(senses.hearing)).grown(1);
}

}  // namespace tickproof::melee
