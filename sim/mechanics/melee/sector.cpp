#include "sim/mechanics/melee/sector.hpp"

#include <cmath>

#include "sim/base/angles.hpp"

namespace tickproof::melee {
namespace {

constexpr double kNoLength = 1e-9;       // units; anything shorter is rounding, with no direction
constexpr double kStepsPerDegree = 1e9;  // Rounding to these keeps a boundary exact at any yaw.

double signed_angle(const Vec3& offset, double yaw, bool flatten) {
  const Vec2 forward = heading(yaw);
  const double ahead = flat(offset).dot(forward);
  const double right = flat(offset).dot(Vec2(forward.y(), -forward.x()));
  const double aside = Vec2(right, flatten ? 0 : offset.z()).norm();
  if (Vec2(ahead, aside).norm() < kNoLength) return 0;
  const double size = std::round(atan2_degrees(aside, ahead) * kStepsPerDegree) / kStepsPerDegree;
  return right < -kNoLength && size != 180 ? 0.0 - size : size;
}

Sector sector_at(double angle) {
  if (angle < -135 || angle >= 135) return Sector::back;
  if (angle < -45) return Sector::left;
  return angle < 45 ? Sector::front : Sector::right;
}

}  // namespace

HitSide hit_side(const Vec3& offset, double victim_yaw, bool flatten) {
  const double angle = signed_angle(offset, victim_yaw, flatten);
  const double size = std::abs(angle);
  return {.sector = sector_at(angle),
          .angle = angle,
          .margin = std::min(std::abs(size - 45), std::abs(size - 135))};
}

Vec2 away_from(Sector sector, double victim_yaw) {
  return heading(victim_yaw + 180 - 90 * static_cast<int>(sector));
}

}  // namespace tickproof::melee
