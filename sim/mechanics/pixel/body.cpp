#include "sim/mechanics/pixel/body.hpp"

namespace tickproof::pixel {

std::optional<double> Rect::entry(const Vec2& from, const Vec2& way) const {
  double enter = 0;
  double leave = 1;
  for (const int axis : {0, 1}) {
    if (way[axis] == 0) {
      if (from[axis] < low[axis] || from[axis] > high[axis]) return std::nullopt;
      continue;
    }
    const double at_low = (low[axis] - from[axis]) / way[axis];
    const double at_high = (high[axis] - from[axis]) / way[axis];
    enter = std::max(enter, std::min(at_low, at_high));
    leave = std::min(leave, std::max(at_low, at_high));
  }
  return enter <= leave ? std::optional(enter) : std::nullopt;
}

bool fits(const Terrain& terrain, Pixel feet, int height) {
  const int top = std::max(0, feet.y - height + 1);
  for (int y = std::min(feet.y, terrain.height() - 1); y >= top; --y) {
    if (terrain.solid({feet.x, y})) return false;
  }
  return true;
}

Slide slide(const Terrain& terrain, const Vec2& from, Vec2 way, int height, OnFloor on_floor) {
  Slide slid{.end = from};
  // Each contact ends the move on one axis, so there are at most two.
  while (const std::optional<PixelHit> hit =
             trace(slid.end, way, [&](Pixel feet) { return !fits(terrain, feet, height); })) {
    slid.end = hit->before.nearest_to(slid.end + way * hit->fraction);
    way *= 1 - hit->fraction;
    const Vec2 face = hit->face();
    way[face.x() != 0 ? 0 : 1] = 0;
    slid.met_wall |= face.x() != 0;
    slid.met_ceiling |= face.y() > 0;
    slid.met_floor |= face.y() < 0;
    if (slid.met_floor && on_floor == OnFloor::stop) return slid;
  }
  slid.end += way;
  return slid;
}

}  // namespace tickproof::pixel
