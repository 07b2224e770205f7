#include "sim/base/angles.hpp"

#include <sleef.h>

#include <cmath>

namespace tickproof {

double wrap_degrees(double degrees) {
  if (std::abs(degrees) >= 540) degrees = std::fmod(degrees, 360.0);  // fmod is exact.
  if (degrees > 180) return degrees - 360;
  return degrees <= -180 ? degrees + 360 : degrees;
}

SinCos sin_cos(double degrees) {
  // Fold into [0, 45] by exact subtractions, so that symmetric angles share their bits.
  const double wrapped = wrap_degrees(degrees);
  const double half = std::abs(wrapped);
  const double quarter = std::min(half, 180 - half);
  const double eighth = std::min(quarter, 90 - quarter);
  const Sleef_double_2 folded = Sleef_cinz_sincospid1_u35purec(eighth / 180);
  const double sin = quarter > 45 ? folded.y : folded.x;
  const double cos = quarter >= 45 ? folded.x : folded.y;
  return {.sin = std::copysign(sin, wrapped) + 0.0, .cos = std::copysign(cos, 90 - half) + 0.0};
}

double atan2_degrees(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = 0;
  if (rise == run) {
    angle = rise == 0 ? 0 : 45;
  } else {
    angle = Sleef_cinz_atan2d1_u10purec(std::min(rise, run), std::max(rise, run)) * (180 / kPi);
    if (rise > run) angle = 90 - angle;
  }
  if (x < 0) angle = 180 - angle;
  return y < 0 && angle != 180 ? 0.0 - angle : angle;
}

double portable_log(double x) { return Sleef_cinz_logd1_u10purec(x); }

}  // namespace tickproof
