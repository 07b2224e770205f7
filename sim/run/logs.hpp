// An engine's logs in the places of results: compared, verified and replayed.
#pragma once

#include "sim/run/check.hpp"
#include "sim/verify/log.hpp"

namespace tickproof {

/// Compares a result and a log in either order, or two logs. The second is the reference.
SuiteResult diff_logs(const std::string& first, const std::string& second, const LogFormat& format,
                      Tolerance tolerance);

/// Reads a log of a run of the scenario.
Log read_log(const LogFiles& files, const LogFormat& format, const Scenario& scenario);

/// The log as a result of that scenario.
Result log_result(const Log& log, const Scenario& scenario);

/// A log as a result, with the scenario and clock of the result `like`, if there is one.
Result log_result(const std::string& file, const LogFormat& format, const Source* like);

}  // namespace tickproof
