#pragma once

#include <cstddef>
#include <cstdint>

/// The largest inputs accepted. docs/limits.md states each for users.
namespace tickproof::limits {

inline constexpr std::int64_t kTicks = 100'000'000;
inline constexpr double kTickRate = 10'000;
inline constexpr std::size_t kActors = 100'000;
inline constexpr std::size_t kTriangles = 20'000'000;
inline constexpr std::size_t kCones = 10'000'000;
inline constexpr int kNesting = 64;
inline constexpr std::size_t kScenarioBytes = std::size_t{64} << 20U;
inline constexpr std::size_t kDataBytes = std::size_t{2} << 30U;
/// Coordinates and sizes. Here a double still resolves 1e-7 units, well inside contact tolerance.
inline constexpr double kCoordinate = 1e9;
/// Any other parameter, so that products of a few of them stay finite.
inline constexpr double kMagnitude = 1e12;

}  // namespace tickproof::limits
