#pragma once

#include "sim/verify/log.hpp"
#include "sim/verify/watch.hpp"

namespace tickproof {

/// Checks expectations on an engine's log of the run in `outline`, and returns what failed. An
/// expectation that the log has no data for is an InputError.
std::vector<Failure> judge_log(const Log& log, std::span<const Expectation> expectations,
                               const Outline& outline);

}  // namespace tickproof
