// An engine's logs in the places of results: compared, verified and replayed.
#pragma once

#include "sim/record/result.hpp"
#include "sim/run/cases.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/verify/log_reader.hpp"

namespace tickproof {

/// Compares a result and a log in either order, or two logs. The second is the reference.
SuiteResult diff_logs(const std::string& first, const std::string& second, const LogFormat& format,
                      Tolerance tolerance);

/// Reads a log of a run of the scenario.
Log read_log(const LogFiles& files, const LogFormat& format, const Scenario& scenario);

/// The log as a result of that scenario.
Result log_result(const Log& log, const Scenario& scenario);

/// A result file, or a log as a result with the scenario and clock of `other`, if that is a result.
std::unique_ptr<Source> open_result_or_log(const std::string& file, const LogFormat& format,
                                           const std::string& other);

/// Whether a result holds an engine's log, which the scenario that it records did not make.
bool is_from_log(const Source& result);

}  // namespace tickproof
