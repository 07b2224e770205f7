// Where a moving blade first touches a moving body. Pure functions, which a game can call.
#pragma once

#include <optional>
#include <string_view>

#include "sim/base/vec.hpp"

namespace tickproof::melee {

/// A level box that runs from its hilt out to `reach`.
struct Blade {
  double reach = 80;
  double half_thickness = 5;  ///< Both sideways and up.

  /// How far its corners are from the hilt, over the ground.
  [[nodiscard]] double span() const { return Vec2(reach, half_thickness).norm(); }
};

/// An even movement of a blade. A "fraction" runs from 0 at its start to 1 at its end.
struct Stroke {
  Vec3 hilt = Vec3::Zero();
  Vec3 shift = Vec3::Zero();
  double yaw = 0;
  double turn = 0;  ///< Degrees, counter-clockwise; it may be more than a full turn.

  [[nodiscard]] Vec3 hilt_at(double fraction) const { return hilt + fraction * shift; }
  [[nodiscard]] double yaw_at(double fraction) const { return yaw + fraction * turn; }
};

/// An upright cylinder, which moves evenly by `shift` during the stroke.
struct Body {
  Vec3 centre = Vec3::Zero();
  Vec3 shift = Vec3::Zero();
  double radius = 16;
  double half_height = 28;

  /// The cylinder inside a box of this size.
  static Body inside(const Vec3& size, const Vec3& centre, const Vec3& shift = Vec3::Zero()) {
    return {centre, shift, flat(size).minCoeff() / 2, size.z() / 2};
  }
  [[nodiscard]] Vec3 centre_at(double fraction) const { return centre + fraction * shift; }
};

struct Touch {
  double fraction = 0;
  Vec3 offset = Vec3::Zero();  ///< From the body's centre to the place touched.
};

/// If the two overlap from the start, the place is where the blade's axis enters the body, or else
/// the body's nearest point to that axis. A pass within 1e-6 units may count as a touch.
std::optional<Touch> first_touch(const Blade& blade, const Stroke& stroke, const Body& body);

struct Miss {
  std::string_view reason;  ///< "out_of_reach", "too_high", "too_low" or "outside_arc".
  double margin = 0;
  std::string_view unit;
};

/// Why a stroke does not touch a body, judged from where both are at its end.
Miss why_missed(const Blade& blade, const Stroke& stroke, const Body& body);

}  // namespace tickproof::melee
