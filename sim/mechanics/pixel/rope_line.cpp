#include "sim/mechanics/pixel/rope_line.hpp"

namespace tickproof::pixel {
namespace {

using Bend = RopeLine::Bend;

constexpr double kClearance = 1.0 / 64;  // Pixels between a bend and its corner, on each axis.
constexpr int kMostCorners = 64;         // Tried in one wrap.

double cross_of(const Vec2& a, const Vec2& b) { return a.x() * b.y() - a.y() * b.x(); }

/// Always cast towards the anchor, since a line through an exact corner depends on its direction.
std::optional<PixelHit> obstacle(const Terrain& terrain, const Vec2& inner, const Vec2& outer) {
  return terrain.cast(outer, inner - outer);
}

/// The corner of `pixel` by which a rope from `pivot` passes it, if it is to bend that way.
Bend corner_of(Pixel pixel, const Vec2& pivot, double turn) {
  constexpr double kHalf = 0.5 + kClearance;
  std::optional<Vec2> best;
  for (const Vec2& side : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
    const Vec2 corner = pixel.centre() + side * kHalf;
    if (corner == pivot) continue;
    const double beyond = best ? -turn * cross_of(*best - pivot, corner - pivot) : 1;
    const bool is_further = beyond == 0 && (corner - pivot).norm() > (*best - pivot).norm();
    if (beyond > 0 || is_further) best = corner;
  }
  return {*best, pixel, turn};
}

/// The bends, all turning one way, that take a rope from `pivot` round the terrain to `end`.
std::optional<std::vector<Bend>> wrap(const Terrain& terrain, Vec2 pivot, const Vec2& end,
                                      double turn) {
  std::vector<Bend> bends;
  std::optional<Bend> next;
  for (int tried = 0; tried < kMostCorners; ++tried) {
    if (const auto hit = obstacle(terrain, pivot, next ? next->place : end)) {
      next = corner_of(hit->pixel, pivot, turn);
    } else if (next) {
      pivot = bends.emplace_back(*next).place;
      next.reset();
    } else {
      return bends;
    }
  }
  return std::nullopt;
}

}  // namespace

double RopeLine::wrapped_length() const {
  double length = 0;
  for (std::size_t i = 1; i < bends_.size(); ++i) {
    length += (bends_[i].place - bends_[i - 1].place).norm();
  }
  return length;
}

bool RopeLine::is_clear(const Terrain& terrain, const Vec2& hand) const {
  for (std::size_t i = 0; i < bends_.size(); ++i) {
    const Vec2& next = i + 1 < bends_.size() ? bends_[i + 1].place : hand;
    if (obstacle(terrain, bends_[i].place, next)) return false;
  }
  return true;
}

bool RopeLine::follow(const Terrain& terrain, const Vec2& from, const Vec2& to) {
  const double turn = cross_of(from - pivot(), to - pivot()) < 0 ? -1 : 1;
  const std::optional<std::vector<Bend>> added = wrap(terrain, pivot(), to, turn);
  if (!added) return false;
  bends_.insert(bends_.end(), added->begin(), added->end());
  // A bend that has opened past straight holds nothing.
  for (std::size_t last = bends_.size() - 1; last > 0; --last) {
    const Vec2& next = last + 1 < bends_.size() ? bends_[last + 1].place : to;
    const Vec2& place = bends_[last].place;
    const double bent = bends_[last].turn * cross_of(place - bends_[last - 1].place, next - place);
    if (bent < 0) straighten(terrain, last, next);
  }
  return true;
}

void RopeLine::drop_loose_bends(const Terrain& terrain, const Vec2& hand) {
  for (std::size_t bend = bends_.size() - 1; bend > 0; --bend) {
    if (terrain.solid(bends_[bend].pixel)) continue;
    straighten(terrain, bend, bend + 1 < bends_.size() ? bends_[bend + 1].place : hand);
  }
}

/// Replaces a bend with those that the rope meets as it pulls straight.
void RopeLine::straighten(const Terrain& terrain, std::size_t bend, const Vec2& next) {
  const Vec2 before = bends_[bend - 1].place;
  const Vec2 place = bends_[bend].place;
  const double turn = cross_of(place - before, next - place) < 0 ? -1 : 1;
  const std::optional<std::vector<Bend>> met = wrap(terrain, before, next, turn);
  if (!met) return;
  const auto at = bends_.erase(bends_.begin() + static_cast<std::ptrdiff_t>(bend));
  bends_.insert(at, met->begin(), met->end());
}

}  // namespace tickproof::pixel
