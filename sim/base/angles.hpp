// Trigonometry in degrees that gives the same bits on every machine. The standard library's does
// not: glibc picks a different routine on a CPU with fused multiply-add.
#pragma once

#include <numbers>

#include "sim/base/vec.hpp"

namespace tickproof {

inline constexpr double kPi = std::numbers::pi;

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at multiples of 90, and symmetric under mirroring and quarter turns.
SinCos sin_cos(double degrees);

/// The angle of (x, y) in (-180, 180]; exact at multiples of 45, and 0 for the zero vector.
double atan2_degrees(double y, double x);

/// The same direction, in (-180, 180].
double wrap_degrees(double degrees);

/// The shortest turn from `from` to `to`, counter-clockwise positive.
inline double turn_between(double from, double to) { return wrap_degrees(to - from); }

/// The unit vector on the ground at this yaw.
inline Vec2 heading(double yaw) {
  const SinCos angle = sin_cos(yaw);
  return {angle.cos, angle.sin};
}

inline double yaw_of(const Vec2& direction) { return atan2_degrees(direction.y(), direction.x()); }

/// The unsigned angle between two vectors, in [0, 180]. Never NaN.
inline double angle_between(const Vec3& a, const Vec3& b) {
  return atan2_degrees(cross(a, b).norm(), a.dot(b));
}

double portable_log(double x);

}  // namespace tickproof
