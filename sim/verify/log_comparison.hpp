#pragma once

#include "sim/verify/differences.hpp"
#include "sim/verify/log.hpp"
#include "sim/verify/tolerance.hpp"

namespace tickproof {

/// Compares two logs on the rows of one of them, interpolating the other, which is the result if
/// either is one. The notes say what was compared and what was not.
Differences compare_logs(const Log& log, const Log& reference, const Tolerances& tolerances);

}  // namespace tickproof
