#include "sim/verify/watch.hpp"

namespace tickproof {

std::string Failure::line() const { return place.file ? place.text() + ": " + text : text; }

Interval ticks_during(const Expectation& expected, const Clock& clock) {
  if (!expected.during) return {};
  return {.least = static_cast<double>(clock.tick_at(expected.during->x())),
          .most = static_cast<double>(clock.tick_at(expected.during->y()))};
}

}  // namespace tickproof
