#pragma once

#include "sim/analysis/sweep/plan.hpp"

namespace tickproof::sweep {

/// Makes the scenario of one point after another, for one thread. Copying a scenario costs as much
/// as a short run, so where only numbers change, the last point's is edited.
class PointScenarios {
 public:
  PointScenarios(const Scenario& base, const Plan& plan);

  /// Good until the next call. Its list of `overrides` is left empty.
  Scenario& at(std::size_t point);

 private:
  [[nodiscard]] std::size_t first_difference(std::size_t point) const;
  void make(std::size_t point, std::size_t first_changed);

  const Scenario& base_;
  const Plan& plan_;
  std::size_t editable_from_ = 0;
  const Integers* seeds_ = nullptr;  // If they are the last path's values.
  std::optional<Scenario> last_;
  std::size_t last_point_ = 0;
  std::vector<Override> changes_;
};

}  // namespace tickproof::sweep
