// A log as a result, and a result as a log.
#pragma once

#include "sim/record/result.hpp"
#include "sim/verify/log.hpp"

namespace tickproof {

/// A result that holds the tracks' values at `ticks`, which may have fractions.
Result sampled(const Log& log, std::span<const Track> tracks, std::span<const double> ticks);

/// The log as a result with a row for each tick, up to `last_tick` or its own end.
Result as_result(const Log& log, Tick last_tick, const Value& attributes);

/// The clock, actors and columns of a result. Heights are left to whoever can read its scenario.
LogSubject subject_of(const Source& result, const Place& file);

/// A result's trajectory, with values only for the actors and columns that `log` has too.
Log log_of(const Source& result, const Place& file, const Log& log);

}  // namespace tickproof
