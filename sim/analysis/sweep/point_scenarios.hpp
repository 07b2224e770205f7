#pragma once

#include "sim/analysis/sweep/plan.hpp"
#include "sim/scenario/paths.hpp"

namespace tickproof::sweep {

/// Makes the scenario of one point after another. Copying a scenario costs as much as a short run,
/// so where only numbers change, the last point's is edited.
class PointScenarios {
 public:
  PointScenarios(const Scenario& base, const Plan& plan) : base_(base), plan_(plan) {
    // A number wholly replaces the one before. A table or a press may leave some of it behind, and
    // a nested number is checked against what its neighbours were.
    for (std::size_t path = 0; path < plan.paths().size(); ++path) {
      const Varied& varied = plan.paths()[path];
      const std::optional<PathFacts> facts = facts_about(base, varied.path);
      if (std::holds_alternative<Value::List>(varied.values) || !facts || facts->is_nested)
        editable_from_ = path + 1;
    }
  }

  /// Good until the next call. Its list of `overrides` is left empty.
  Scenario& at(std::size_t point) {
    std::optional<Scenario> start = std::exchange(last_, std::nullopt);
    std::size_t first = start ? first_difference(point) : 0;
    if (!start || first < editable_from_) {
      start = base_;
      first = 0;
    }
    // Later paths are set again though unchanged, since an earlier one may have covered them.
    changes_.clear();
    for (std::size_t path = first; path < plan_.paths().size(); ++path)
      changes_.push_back(plan_.change(path, point));
    last_ = with_overrides(std::move(*start), changes_);
    last_->overrides.clear();
    last_point_ = point;
    return *last_;
  }

 private:
  [[nodiscard]] std::size_t first_difference(std::size_t point) const {
    std::size_t path = 0;
    while (path < plan_.paths().size() &&
           plan_.position(path, point) == plan_.position(path, last_point_)) {
      ++path;
    }
    return path;
  }

  const Scenario& base_;
  const Plan& plan_;
  std::size_t editable_from_ = 0;
  std::optional<Scenario> last_;
  std::size_t last_point_ = 0;
  std::vector<Override> changes_;
};

}  // namespace tickproof::sweep
