// The outcomes that differ between two runs: events, hits and expectations.
#pragma once

#include "sim/analysis/audit/trace.hpp"

namespace tickproof::auditing {

struct Change {
  std::string outcome;  ///< The same whenever this outcome changes, in whatever way.
  std::string text;
};

struct Played {
  Variant variant;
  Trace trace;
};

/// Earliest first. Times and values may differ by the rounding of the longer tick.
std::vector<Change> changes_between(const Played& reference, const Played& other,
                                    const Progress& progress);

/// The first event or hit that comes more or less often, or expectation that flips. Empty if none.
std::string first_flip(const Trace& reference, const Trace& other);

/// The first recorded column whose bits differ. Empty if none.
std::string first_difference(const Trace& reference, const Trace& other);

}  // namespace tickproof::auditing
