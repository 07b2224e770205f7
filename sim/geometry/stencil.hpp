#pragma once

#include <vector>

#include "sim/geometry/pixel_path.hpp"

namespace tickproof {

/// A convex patch of pixels, as offsets from the pixel where it is put.
struct Stencil {
  /// From `first` to `last`, both included. Empty if `first` is the greater.
  struct Row {
    int first = 0;
    int last = -1;
  };

  Pixel least;  ///< The corners of its bounds, both included.
  Pixel most{-1, -1};
  std::vector<Row> rows;  ///< From `least.y` down.

  /// The pixels with dx^2 + dy^2 <= radius^2.
  static Stencil disc(double radius);
  static Stencil rectangle(Pixel least, Pixel most);
  /// The pixels whose centres lie in a bar around the top left corner of pixel (0, 0). It rises to
  /// the right by `angle` degrees.
  static Stencil bar(double length, double thickness, double angle);

  /// Whether, put at `at`, it shares some area with the box from `low` to `high`.
  [[nodiscard]] bool overlaps(Pixel at, const Vec2& low, const Vec2& high) const;
};

}  // namespace tickproof
