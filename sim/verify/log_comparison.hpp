#pragma once

#include "sim/verify/differences.hpp"
#include "sim/verify/log.hpp"
#include "sim/verify/tolerance.hpp"

namespace tickproof {

/// The clock, actors and columns of a result. Heights are left to whoever can read its scenario.
LogSubject subject_of(const Source& result, const Place& file);

/// A result's trajectory, with values only for the actors and columns that `log` has too.
Log log_of(const Source& result, const Place& file, const Log& log);

/// Compares two logs on the rows of one of them, interpolating the other, which is the result if
/// either is one. The notes say what was compared and what was not.
Differences compare_logs(const Log& log, const Log& reference, const Tolerances& tolerances);

}  // namespace tickproof
