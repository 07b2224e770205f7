#pragma once

#include "sim/base/clock.hpp"

namespace tickproof::melee {

/// How much of something is done after `ticks`, from 0 to 1, if it begins `delay` seconds in and
/// takes `length`. It is exactly 1 from the tick on which a wait of `delay + length` ends.
inline double progress(const Clock& clock, Tick ticks, double length, double delay = 0) {
  if (ticks <= 0) return 0;
  if (ticks >= clock.ticks_in(delay + length)) return 1;
  const double elapsed = clock.seconds(ticks) - delay;
  return elapsed > 0 ? elapsed / length : 0;
}

}  // namespace tickproof::melee
