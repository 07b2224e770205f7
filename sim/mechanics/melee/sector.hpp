// Which side of a victim a hit came from. Pure functions, which a game can call.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/base/vec.hpp"

namespace tickproof::melee {

enum class Sector : std::uint8_t { front, right, back, left };
inline constexpr std::array<std::string_view, 4> kSectorNames{"front", "right", "back", "left"};

inline std::string_view name_of(Sector sector) {
  return kSectorNames.at(static_cast<std::size_t>(sector));
}

struct HitSide {
  Sector sector = Sector::front;
  double angle = 0;  ///< Degrees from the victim's forward, in (-180, 180]; its right is positive.
  double margin = 45;  ///< Degrees to the nearest boundary between sectors.
};

/// `offset` runs from the victim's centre to the hit. Without `flatten` its height adds to the
/// angle's size, which is a common bug: a blow to the face then counts as one from the side.
HitSide hit_side(const Vec3& offset, double victim_yaw, bool flatten = true);

/// The unit vector on the ground that leads directly away from a sector.
Vec2 away_from(Sector sector, double victim_yaw);

}  // namespace tickproof::melee
