// An actor among pixels. Its position is a point in its lowest pixel: the centre, when it stands.
#pragma once

#include "sim/base/angles.hpp"
#include "sim/geometry/terrain.hpp"
#include "sim/world/actor.hpp"

namespace tickproof::pixel {

inline Vec3 placed(const Vec2& point) { return with_z(point, 0); }

/// The unit vector at an angle: 0 is right and 90 is up.
inline Vec2 direction_of(double angle) { return heading(-angle); }
inline double angle_of(const Vec2& way) { return atan2_degrees(-way.y(), way.x()); }

inline Pixel feet_of(const Actor& actor) { return Pixel::at(flat(actor.position)); }
inline int height_of(const Actor& actor) { return static_cast<int>(std::ceil(actor.size.y())); }
inline Vec2 middle_of(const Actor& actor) { return flat(actor.pixel_middle()); }
/// 1 for right, -1 for left.
inline int facing_of(const Actor& actor) { return std::abs(actor.yaw) <= 90 ? 1 : -1; }
/// Turns to face along `way`, unless that is straight up or down.
inline void face(Actor& actor, const Vec2& way) {
  if (way.x() != 0) actor.yaw = way.x() > 0 ? 0 : 180;
}

/// The box that shots and blasts meet.
struct Rect {
  Vec2 low, high;

  static Rect of(const Actor& actor) {
    return Rect{middle_of(actor), middle_of(actor)}.grown(flat(actor.size) / 2);
  }
  static Rect around(const Vec2& point, double reach) {
    return Rect{point, point}.grown({reach, reach});
  }
  /// All that this passes over on a move.
  [[nodiscard]] Rect swept(const Vec2& way) const {
    return {low.cwiseMin(low + way), high.cwiseMax(high + way)};
  }
  [[nodiscard]] Rect grown(const Vec2& by) const { return {low - by, high + by}; }
  [[nodiscard]] Vec2 nearest_to(const Vec2& point) const {
    return point.cwiseMax(low).cwiseMin(high);
  }
  [[nodiscard]] double distance_to(const Vec2& point) const {
    return (point - nearest_to(point)).norm();
  }
  /// The share of a move after which it first touches this, if it does.
  [[nodiscard]] std::optional<double> entry(const Vec2& from, const Vec2& way) const;
};

/// Whether the column that meets terrain is clear, with its lowest pixel at `feet`.
bool fits(const Terrain& terrain, Pixel feet, int height);

inline bool has_floor(const Terrain& terrain, Pixel feet) {
  return terrain.solid({feet.x, feet.y + 1});
}

struct Slide {
  Vec2 end;
  bool met_wall = false;
  bool met_ceiling = false;
  bool met_floor = false;

  [[nodiscard]] bool met_any() const { return met_wall || met_ceiling || met_floor; }
};

enum class OnFloor : std::uint8_t { stop, slide };

/// Moves a column of pixels along `way`, and then along whatever it meets.
Slide slide(const Terrain& terrain, const Vec2& from, Vec2 way, int height, OnFloor on_floor);

}  // namespace tickproof::pixel
