#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tickproof {

/// Time is counted in whole ticks, because summed seconds drift.
using Tick = std::int64_t;

/// Later than any run, yet safe to add to.
inline constexpr Tick kNever = Tick{1} << 60U;

/// The rules that turn seconds into ticks.
struct Clock {
  static constexpr double kSlack = 1e-9;  // ticks; absorbs the rounding of seconds * rate
  double rate = 60;

  [[nodiscard]] double dt() const { return 1 / rate; }
  [[nodiscard]] double seconds(Tick ticks) const { return static_cast<double>(ticks) / rate; }

  /// The tick whose state is the state at `time`.
  [[nodiscard]] Tick tick_at(double time) const { return whole(std::floor(time * rate + kSlack)); }

  /// The first tick on which something that starts at `time` acts.
  [[nodiscard]] Tick first_tick_after(double time) const { return tick_at(time) + 1; }

  /// How many ticks a wait lasts. For repeats, pass the whole time since their common start.
  [[nodiscard]] Tick ticks_in(double wait) const { return whole(std::ceil(wait * rate - kSlack)); }

 private:
  static Tick whole(double ticks) {
    return static_cast<Tick>(std::min(ticks, static_cast<double>(kNever)));
  }
};

}  // namespace tickproof
