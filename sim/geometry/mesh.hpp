#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/vec.hpp"

namespace tickproof {

/// Solid from both sides. Seen from outside a shape, its corners run counter-clockwise.
struct Triangle {
  Vec3 a, b, c;

  [[nodiscard]] Box bounds() const { return Box::spanning(a, b).joined({c, c}); }
  /// Its length is twice the area.
  [[nodiscard]] Vec3 normal() const { return cross(b - a, c - a); }
  [[nodiscard]] bool has_area() const { return normal() != Vec3::Zero(); }
};

using Mesh = std::vector<Triangle>;

/// A flat polygon, concave or not, as triangles with its winding.
void add_polygon(Mesh& mesh, std::span<const Vec3> corners);

void add_box(Mesh& mesh, const Box& box);

enum class Uphill : std::uint8_t { plus_x, minus_x, plus_y, minus_y };

/// A wedge that fills half of `box`, rising from its bottom to its top.
void add_ramp(Mesh& mesh, const Box& box, Uphill uphill);

}  // namespace tickproof
