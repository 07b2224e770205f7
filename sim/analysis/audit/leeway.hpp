// Whether an expectation fails only by the rounding of ticks or of numbers.
#pragma once

#include "sim/analysis/audit/trace.hpp"

namespace tickproof::auditing {

/// How much of a speed or a blast's damage may change because it is taken a tick later.
inline constexpr double kResampledShare = 0.1;

/// How far two runs may be apart in time, in seconds.
struct Leeway {
  double tick = 0;  ///< The longer of their ticks.
  double lag = 0;   ///< The most by which their matching events are apart.
  bool resampled = false;

  /// One tick for a cause and one for its effect, on top of the lag so far.
  [[nodiscard]] double window() const { return (resampled ? 2 : 1) * tick + lag + 1e-9; }
};

/// For a condition: whether it holds a moment sooner or later, give or take a tick's change.
bool nearly_holds(Variant variant, const Failure& failure, const Leeway& leeway,
                  const Progress& progress);

/// For a count: whether it holds with its numbers widened, and at another rate with its times and
/// places left out.
bool holds_loosely(Variant variant, std::size_t expectation, const Leeway& leeway,
                   const Progress& progress);

}  // namespace tickproof::auditing
