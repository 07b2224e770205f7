// The auto-aim rule of Doom (1993), for comparison: three upright fans, each as thin as a sheet.
// Scenarios, queries and cone studies all go through these functions.
#pragma once

#include "sim/geometry/scenery.hpp"
#include "sim/mechanics/aim/rule.hpp"

namespace tickproof::aim {

/// In the order tried. A doom lock's `point` is a position in these.
inline constexpr std::array<std::string_view, 3> kFanNames{"ahead", "left", "right"};

/// How one fan meets one target.
struct Crossing {
  Fate fate = Fate::outside_width;
  double distance = 0;       ///< Over the ground, to where the fan enters the target's box.
  double low = 0, high = 0;  ///< The slopes of the part of the box that is in the fan.
};

class Fans {
 public:
  Fans(const View& view, double range);

  /// A box that touches every target that a fan crosses.
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] Crossing cross(std::size_t fan, const Target& target) const;
  /// The middle of the widest visible run of slopes, for a crossing that is `in_cone`.
  [[nodiscard]] std::optional<double> visible_slope(std::size_t fan, const Crossing& crossing,
                                                    const Scenery& scenery) const;
  /// The first visible target of the first fan that has one. Only the pitch is corrected, so the
  /// lock's place is straight ahead even when the target is not. The lock points into `targets`.
  [[nodiscard]] std::optional<Lock> lock(std::span<const Target> targets,
                                         const Scenery& scenery) const;

 private:
  Vec3 eye_;
  double range_;
  std::array<Vec2, kFanNames.size()> headings_;
};

}  // namespace tickproof::aim
