// Pixels, and the one way in which a straight move visits them. X is right and Y is down.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/base/limits.hpp"
#include "sim/base/vec.hpp"

namespace tickproof {

struct Pixel {
  int x = 0;
  int y = 0;

  /// The pixel that holds a point. Points far beyond any map share one, so that sums fit an int.
  static Pixel at(const Vec2& point) {
    const auto whole = [](double value) {
      return static_cast<int>(
          std::floor(std::clamp(value, -limits::kCoordinate, limits::kCoordinate)));
    };
    return {whole(point.x()), whole(point.y())};
  }
  [[nodiscard]] Vec2 corner() const { return {x, y}; }
  [[nodiscard]] Vec2 centre() const { return {x + 0.5, y + 0.5}; }
  /// The nearest point that is safely inside this pixel.
  [[nodiscard]] Vec2 nearest_to(const Vec2& point) const {
    constexpr double kInset = 0x1p-20;
    return {std::clamp(point.x(), x + kInset, x + 1 - kInset),
            std::clamp(point.y(), y + kInset, y + 1 - kInset)};
  }
  bool operator==(const Pixel&) const = default;
};

/// Where a move was stopped.
struct PixelHit {
  Pixel pixel;   ///< The one that stopped it.
  Pixel before;  ///< The last free one; the same if the move began blocked.
  double fraction = 0;

  /// The normal of the side that was met.
  [[nodiscard]] Vec2 face() const { return {before.x - pixel.x, before.y - pixel.y}; }
};

/// The pixels of a straight move, 4-connected and vertically first at an exact corner, so that
/// nothing leaks through a diagonal wall one pixel thick.
class PixelPath {
 public:
  PixelPath(const Vec2& from, const Vec2& way)
      : x_(from.x(), way.x(), Pixel::at(from).x, Pixel::at(from + way).x),
        y_(from.y(), way.y(), Pixel::at(from).y, Pixel::at(from + way).y) {}

  [[nodiscard]] Pixel pixel() const { return {x_.cell(), y_.cell()}; }
  /// -1 or 1 on each axis.
  [[nodiscard]] Pixel heading() const { return {x_.sign, y_.sign}; }

  /// Goes to the next pixel. False if the move ends in this one.
  bool step() {
    if (x_.taken == x_.steps && y_.taken == y_.steps) return false;
    vertical_ = is_vertical_first(x_.taken, y_.taken);
    x_.taken += vertical_ ? 0 : 1;
    y_.taken += vertical_ ? 1 : 0;
    return true;
  }

  /// Goes at once to where stepping would first leave the rectangle from `least` to `most`, which
  /// holds the current pixel. False if the move ends inside it.
  bool leave(Pixel least, Pixel most) {
    const int exit_x = x_.step_out_of(least.x, most.x);
    const int exit_y = y_.step_out_of(least.y, most.y);
    if (exit_x == x_.steps && exit_y == y_.steps) return false;
    if (is_vertical_first(exit_x, exit_y)) {
      y_.taken = exit_y;
      x_.catch_up(y_, exit_x, [&](int next) { return !is_vertical_first(next, exit_y); });
    } else {
      x_.taken = exit_x;
      y_.catch_up(x_, exit_y, [&](int next) { return is_vertical_first(exit_x, next); });
    }
    return step();
  }

  /// The move, stopped on entering the current pixel.
  [[nodiscard]] PixelHit hit() const {
    if (x_.taken == 0 && y_.taken == 0) return {.pixel = pixel(), .before = pixel()};
    const Axis& axis = vertical_ ? y_ : x_;
    Pixel before = pixel();
    (vertical_ ? before.y : before.x) -= axis.sign;
    return {pixel(), before, std::min(1.0, axis.distance_to(axis.taken - 1) / axis.length)};
  }

 private:
  /// The pixel edges that the move crosses on one axis, numbered from 0.
  struct Axis {
    Axis(double from, double way, int first_cell, int last_cell)
        : first(first_cell),
          sign(way < 0 ? -1 : 1),
          steps(std::abs(last_cell - first_cell)),
          length(std::abs(way)),
          lead(way < 0 ? from - first_cell : first_cell + 1 - from) {}

    [[nodiscard]] int cell() const { return first + sign * taken; }
    [[nodiscard]] double distance_to(int edge) const { return lead + edge; }
    [[nodiscard]] int step_out_of(int least, int most) const {
      return std::min(steps, sign > 0 ? most - first : first - least);
    }
    /// Crosses the edges, up to `most`, that come before the other axis's next one. Division only
    /// gives a first guess, so that the result is exactly that of stepping.
    template <class ComesFirst>
    void catch_up(const Axis& other, int most, ComesFirst comes_first) {
      const int least = taken;
      const double guess = other.distance_to(other.taken) / other.length * length - lead + 1;
      taken = static_cast<int>(std::max<double>(least, std::min<double>(most, guess)));
      while (taken > least && !comes_first(taken - 1)) --taken;
      while (taken < most && comes_first(taken)) ++taken;
    }

    int first, sign, steps;
    double length, lead;
    int taken = 0;
  };

  [[nodiscard]] bool is_vertical_first(int edge_x, int edge_y) const {
    if (edge_y == y_.steps || edge_x == x_.steps) return edge_y != y_.steps;
    return y_.distance_to(edge_y) * x_.length <= x_.distance_to(edge_x) * y_.length;
  }

  Axis x_, y_;
  bool vertical_ = false;
};

/// The first pixel after the start for which `blocked(pixel)` holds.
template <class Blocked>
std::optional<PixelHit> trace(const Vec2& from, const Vec2& way, Blocked blocked) {
  for (PixelPath path(from, way); path.step();) {
    if (blocked(path.pixel())) return path.hit();
  }
  return std::nullopt;
}

}  // namespace tickproof
