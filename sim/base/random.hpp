#pragma once

#include <cstdint>
#include <string_view>

#include "sim/base/angles.hpp"
#include "sim/base/digest.hpp"

namespace tickproof {

/// A SplitMix64 stream. The standard distributions differ between libraries, so these are our own.
class Random {
 public:
  Random() = default;
  /// Each name has its own stream, so one user of randomness never moves another.
  Random(std::int64_t seed, std::string_view name)
      : state_(hash_text(name, static_cast<std::uint64_t>(seed))) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  /// In [0, 1). Draw in separate statements: compilers order a call's arguments differently.
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// In [0, count).
  std::size_t below(std::size_t count) { return next() % count; }

  /// Mean 0, standard deviation 1.
  double normal() {
    const double radius = std::sqrt(-2 * portable_log(1 - uniform()));
    return radius * sin_cos(uniform(0, 360)).cos;
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace tickproof
