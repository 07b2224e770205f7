// Mirroring and moving a whole scene, by the geometric kind of each parameter.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof::auditing {

/// Either a mirror or a move.
struct Placement {
  std::optional<int> mirrored_axis;  ///< 0 negates x, and 1 negates y.
  Vec3 offset = Vec3::Zero();

  [[nodiscard]] bool is_identity() const { return !mirrored_axis && offset.isZero(0); }
  [[nodiscard]] Placement inverse() const { return {mirrored_axis, -offset}; }
  /// What becomes of one number of a value: the one along `axis`, or the only one.
  [[nodiscard]] double applied(Geometry kind, int axis, double number) const;
};

/// The same scene elsewhere. Its expectations stay as they are, for a result that is brought back.
Scenario placed(Scenario scenario, const Placement& placement);

/// Turns rows of a placed run into those that the scenario itself should have made.
void bring_back(std::vector<Table>& tables, TextPool& texts, const Placement& placement,
                const Registry& registry);

}  // namespace tickproof::auditing
