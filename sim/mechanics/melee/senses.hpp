// Whether a guard notices someone, and why. Pure functions, which a game can call.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/base/vec.hpp"

namespace tickproof::melee {

struct Senses {
  double sight = 4000;
  double field_of_view = 90;  ///< The full angle, over the ground.
  double hearing = 600;
};

/// Someone who might be noticed.
struct Presence {
  Vec3 offset = Vec3::Zero();        ///< From the guard's centre to theirs.
  double speed = 0;                  ///< Over the ground.
  std::optional<double> walk_speed;  ///< Their own top speed. One who does not walk is never heard.
};

enum class View : std::uint8_t { in_view, out_of_sight, outside_field };
enum class Noise : std::uint8_t { heard, out_of_earshot, quiet };

/// An outcome, and how far inside or outside its limit it is.
template <class Outcome>
struct Judged {
  Outcome outcome;
  double margin = 0;
};

/// Ignoring walls: one who is `in_view` is seen if the line between the centres is clear. Edges
/// count. The margin is in units for `out_of_sight`, and otherwise in degrees.
Judged<View> look(const Senses& senses, double yaw, const Presence& other);

/// Walls do not matter. The margin is in units for `out_of_earshot`, and otherwise in units/s.
Judged<Noise> listen(const Senses& senses, const Presence& other);

/// A box that holds every centre that a guard here could see or hear.
Box noticeable_region(const Senses& senses, const Vec3& centre, double yaw);

}  // namespace tickproof::melee
