#pragma once

#include <functional>
#include <span>

#include "sim/verify/differences.hpp"

namespace tickproof {

/// Also the command line's exit statuses.
enum class Status : std::uint8_t { passed, failed, bad_input, system_failure };

/// What became of one scenario, or one pair of results.
struct CaseResult {
  std::string name;
  std::string golden;
  Status status = Status::passed;
  std::vector<std::string> messages;
  Differences differences;
  bool written = false;    ///< By `bless`.
  bool is_orphan = false;  ///< It is a golden that has no scenario.
  double seconds = 0;

  void fail(std::string message, Status how = Status::failed);
  /// Fails, with their lines, unless they are the same.
  void take(Differences found);
  /// Runs `work`, turning bad input or a system failure into this case's result.
  void attempt(const std::function<void()>& work);
};

struct SuiteResult {
  std::vector<CaseResult> cases;

  /// The worst of the cases'.
  [[nodiscard]] Status status() const;
  [[nodiscard]] Value report() const;
};

/// The failure that stands for a suite with no scenario.
CaseResult empty_suite_case(std::span<const std::string> paths);

}  // namespace tickproof
