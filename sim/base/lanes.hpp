// Several numbers worked on at once, in any CPU's vector unit. Each lane rounds as a lone number
// does, so the bits are the same. g++ and clang both have this extension.
#pragma once

#include <cstdint>

#include "sim/base/vec.hpp"

namespace tickproof {

using Lanes = double __attribute__((vector_size(16)));
/// What comparing Lanes gives: all ones where true.
using LaneBits = decltype(Lanes() < Lanes());

/// Only for generous tests, which decide nothing.
using RoughLanes = float __attribute__((vector_size(16)));
using RoughLaneBits = decltype(RoughLanes() < RoughLanes());

template <class T>
T least_of(T a, T b) {
  return a < b ? a : b;
}

template <class T>
T most_of(T a, T b) {
  return a > b ? a : b;
}

/// Two vectors, one in each lane.
struct Vec3Lanes {
  Lanes x, y, z;

  static Vec3Lanes of(const Vec3& a, const Vec3& b) {
    return {Lanes{a.x(), b.x()}, Lanes{a.y(), b.y()}, Lanes{a.z(), b.z()}};
  }
  static Vec3Lanes of(const Vec3& both) { return of(both, both); }

  Vec3Lanes operator-(const Vec3Lanes& v) const { return {x - v.x, y - v.y, z - v.z}; }
  Vec3Lanes operator*(Lanes factor) const { return {x * factor, y * factor, z * factor}; }
  [[nodiscard]] Lanes dot(const Vec3Lanes& v) const { return x * v.x + y * v.y + z * v.z; }
  [[nodiscard]] Vec3Lanes cross(const Vec3Lanes& v) const {
    return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x};
  }
};

}  // namespace tickproof
