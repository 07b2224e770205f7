#include "sim/analysis/sweep/point_scenarios.hpp"

#include "sim/scenario/paths.hpp"

namespace tickproof::sweep {
namespace {

/// The same level with a count of its own. Each run copies the pointer, and threads that share a
/// count take its cache line, and the start of the level with it, from each other.
std::shared_ptr<const Level> counted_apart(const std::shared_ptr<const Level>& level) {
  return {std::make_shared<std::shared_ptr<const Level>>(level), level.get()};
}

}  // namespace

PointScenarios::PointScenarios(const Scenario& base, const Plan& plan) : base_(base), plan_(plan) {
  // A number wholly replaces the one before. A table or a press may leave some of it behind, and
  // a nested number is checked against what its neighbours were.
  for (std::size_t path = 0; path < plan.paths().size(); ++path) {
    const Varied& varied = plan.paths()[path];
    const std::optional<PathFacts> facts = facts_about(base, varied.path);
    if (std::holds_alternative<Value::List>(varied.values) || !facts || facts->is_nested)
      editable_from_ = path + 1;
  }
  const Varied& fastest = plan.paths().back();
  if (fastest.path == "seed") seeds_ = std::get_if<Integers>(&fastest.values);
}

Scenario& PointScenarios::at(std::size_t point) {
  const std::size_t first_changed = last_ ? first_difference(point) : 0;
  if (last_ && seeds_ != nullptr && first_changed + 1 == plan_.paths().size()) {
    // Nothing reads the seed before a run starts, so nothing needs checking or loading again.
    last_->setup.settings.seed = (*seeds_)[plan_.position(first_changed, point)];
  } else {
    make(point, first_changed);
  }
  last_point_ = point;
  last_.value().overrides.clear();
  return last_.value();
}

void PointScenarios::make(std::size_t point, std::size_t first_changed) {
  std::optional<Scenario> start = std::exchange(last_, std::nullopt);
  if (!start || first_changed < editable_from_) {
    start = base_;
    start->setup.level = counted_apart(base_.setup.level);
    first_changed = 0;
  }
  // Later paths are set again though unchanged, since an earlier one may have covered them.
  changes_.clear();
  for (std::size_t path = first_changed; path < plan_.paths().size(); ++path)
    changes_.push_back(plan_.change(path, point));
  last_ = with_overrides(std::move(*start), changes_);
}

std::size_t PointScenarios::first_difference(std::size_t point) const {
  std::size_t path = 0;
  while (path < plan_.paths().size() &&
         plan_.position(path, point) == plan_.position(path, last_point_)) {
    ++path;
  }
  return path;
}

}  // namespace tickproof::sweep
