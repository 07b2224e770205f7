#pragma once

#include <Eigen/Core>
#include <limits>

namespace tickproof {

using Vec2 = Eigen::Vector2d;
using Vec3 = Eigen::Vector3d;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Exactly antisymmetric, which keeps shared triangle edges watertight.
inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(),
          a.x() * b.y() - a.y() * b.x()};
}

inline Vec2 flat(const Vec3& v) { return {v.x(), v.y()}; }
inline Vec3 with_z(const Vec2& v, double z) { return {v.x(), v.y(), z}; }

/// An axis-aligned box, faces included. The default one is empty.
struct Box {
  Vec3 min{kInfinity, kInfinity, kInfinity};
  Vec3 max{-kInfinity, -kInfinity, -kInfinity};

  static Box around(const Vec3& centre, const Vec3& size) {
    return {centre - size / 2, centre + size / 2};
  }
  static Box spanning(const Vec3& a, const Vec3& b) { return {a.cwiseMin(b), a.cwiseMax(b)}; }

  [[nodiscard]] bool empty() const { return min.x() > max.x(); }
  [[nodiscard]] Vec3 centre() const { return (min + max) / 2; }
  [[nodiscard]] Vec3 size() const { return max - min; }
  [[nodiscard]] Box grown(const Vec3& by) const { return {min - by, max + by}; }
  [[nodiscard]] Box grown(double by) const { return grown(Vec3(by, by, by)); }
  [[nodiscard]] Box joined(const Box& other) const {
    return {min.cwiseMin(other.min), max.cwiseMax(other.max)};
  }
  [[nodiscard]] bool touches(const Box& other) const {
    return min.x() <= other.max.x() && other.min.x() <= max.x() && min.y() <= other.max.y() &&
           other.min.y() <= max.y() && min.z() <= other.max.z() && other.min.z() <= max.z();
  }
  [[nodiscard]] bool contains(const Vec3& point) const { return touches({point, point}); }
  [[nodiscard]] bool contains(const Box& other) const {
    return contains(other.min) && contains(other.max);
  }
};

}  // namespace tickproof
