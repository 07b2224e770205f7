#pragma once

#include <array>
#include <optional>

#include "sim/geometry/mesh.hpp"

namespace tickproof {

/// Overlap up to this many units counts as touching. It absorbs rounding, so a box can rest exactly
/// on a floor and slide over the seams in it.
inline constexpr double kTouching = 1e-5;

struct Contact {
  double fraction = 0;  ///< Of the move, at which the box touches.
  Vec3 normal;          ///< Out of the obstacle.
};

struct Overlap {
  double depth = 0;  ///< The shortest move that frees the box.
  Vec3 normal;
};

/// An obstacle grown by a moving box: the places where the box's centre would overlap it. Sweeping
/// the box is then a segment against slabs, one for each axis that can separate the two.
class Hull {
 public:
  Hull(const Triangle& obstacle, const Vec3& half_size);
  Hull(const Box& obstacle, const Vec3& half_size);

  /// A box that starts inside may move anywhere but deeper.
  [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& move) const;
  [[nodiscard]] std::optional<Overlap> overlap(const Vec3& centre) const;

 private:
  static constexpr std::size_t kMostSlabs = 13;  // 3 of the box, the face, and 9 pairs of edges.

  struct Slab {
    Vec3 normal;
    double low, high;  // From origin_, so that precision holds far from the level's origin.
  };

  void add_axes_of(const Box& grown);
  void add_axis(const Vec3& axis, const Triangle& local, const Vec3& half_size);
  [[nodiscard]] Overlap shallowest(const Vec3& local) const;

  Vec3 origin_;
  std::size_t count_ = 0;
  std::array<Slab, kMostSlabs> slabs_;
};

}  // namespace tickproof
