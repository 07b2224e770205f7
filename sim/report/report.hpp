#pragma once

#include "sim/run/run.hpp"
#include "sim/verify/differences.hpp"

namespace tickproof {

struct ReportOptions {
  std::string title;
  const Source* against = nullptr;  ///< Shown as a ghost.
  std::string against_title;
  /// If it is at hand: gives a level that the result does not store, and the opening tick's
  /// reasons.
  const Scenario* scenario = nullptr;
  std::optional<Differences> differences;        ///< Found afresh if unset.
  std::optional<std::vector<Failure>> failures;  ///< Judged from the result if unset.
  std::optional<Tick> tick;                      ///< Where it opens; by default, at the failure.
  Progress progress;
};

/// One HTML page that replays `run`, and needs nothing else.
std::string report_page(const Source& run, const ReportOptions& options);

}  // namespace tickproof
