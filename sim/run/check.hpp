#pragma once

#include "sim/run/run.hpp"
#include "sim/run/suite.hpp"
#include "sim/verify/comparison.hpp"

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
  bool written = false;  ///< By `bless`.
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

struct SuiteOptions {
  std::vector<std::string> paths{"scenarios"};
  std::string golden_folder;
  std::size_t workers = 0;  ///< 0 is every core.
  std::shared_ptr<const Registry> registry;
  Progress progress;
};

/// Runs scenarios against their expectations and goldens. Writes nothing.
SuiteResult check_suite(const SuiteOptions& options);

/// Writes the goldens that are missing or differ, of the scenarios whose expectations hold.
SuiteResult bless_suite(const SuiteOptions& options);

/// With the tolerances that the reference records, and the causes that their attributes show.
Differences diff_sources(const Source& result, const Source& reference, Tolerance tolerance = {},
                         const Progress& progress = {});

/// Compares two result files, or two folders of them. The second is the reference.
SuiteResult diff_results(const std::filesystem::path& result,
                         const std::filesystem::path& reference, Tolerance tolerance,
                         const Progress& progress = {});

}  // namespace tickproof
