#pragma once

#include "sim/analysis/sweep/batch.hpp"
#include "sim/analysis/sweep/metrics.hpp"
#include "sim/analysis/sweep/plan.hpp"
#include "sim/record/result.hpp"

namespace tickproof::sweep {

/// By key, texts that change with the code of mechanics that can change without a new version.
using Fingerprints = std::map<std::string, std::string>;

struct RunOptions {
  std::size_t workers = 0;  ///< 0 is every core.
  Progress progress;
  /// Given each whole run, if there are external metrics, and where their values go. Returns why
  /// some could not be measured, or nothing. Called from any thread.
  std::function<std::string(const Scenario&, Result, std::vector<std::string> failures,
                            std::span<double>)>
      measure;
};

/// A scenario, the points at which to run it, and what to measure.
class Sweep {
 public:
  /// `metrics` follow the built-in ones, with external ones last.
  /// Throws an InputError for a bad path, value or name.
  Sweep(Scenario scenario, Plan plan, std::vector<Metric> metrics, const Fingerprints& code = {});

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const std::vector<Metric>& metrics() const { return metrics_; }
  /// Has read every file that the scenario or a varied value names.
  [[nodiscard]] const Assets& assets() const { return assets_; }
  /// All that decides the results, as attributes. Where the files lie is not part of it.
  [[nodiscard]] const Value& identity() const { return identity_; }

  /// Runs those points, and hands them over in batches as they finish, one batch at a time. All
  /// that have finished are handed over even if the work is stopped.
  void run(std::span<const PointId> points, const RunOptions& options,
           const std::function<void(std::string_view batch)>& deliver) const;

 private:
  void check_names() const;
  void check_values();
  void refuse_if_it_fits_nowhere(std::size_t path, std::size_t position);
  void identify(std::vector<Metric> given, const Fingerprints& code);

  Scenario scenario_;
  Plan plan_;
  std::vector<Metric> metrics_;
  Assets assets_;
  Value identity_;
};

/// The scenario of one point of a finished sweep, from the sweep's `identity` and a map of that
/// point's coordinates. Refuses if the scenario or its files have changed since.
Scenario scenario_of_point(const std::string& file, std::shared_ptr<const Registry> registry,
                           const Value& identity, const Value& coordinates);

}  // namespace tickproof::sweep
