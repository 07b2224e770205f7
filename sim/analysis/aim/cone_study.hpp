#pragma once

#include "sim/analysis/aim/marksman.hpp"

namespace tickproof::aim {

/// Every combination of these is a cone. They may come in any order.
struct ConeGrid {
  std::vector<double> widths, heights, ranges;
};

/// How many shots had one outcome, for each cone: [width][height][range].
struct OutcomeCounts {
  std::string rate_name;
  std::vector<std::int64_t> shots;
};

/// Some shots, by their positions in the gallery's order.
struct Turns {
  std::size_t first = 0, end = 0;
};

struct StudyOptions {
  /// Takes each shot to be meant for the visible target ahead that is nearest in angle.
  bool infers_intended = false;
  std::size_t workers = 0;
  Progress progress;
};

/// Throws an InputError unless a scenario would accept each value, and there are few enough.
void check_cones(const ConeGrid& grid, std::size_t groups = 1);

/// Counts each outcome for every cone, with `rule` giving the rest of the parameters. Without
/// intended targets there is only `lock_rate`. Memory grows with shots plus cones.
std::vector<OutcomeCounts> study_cones(const Gallery& gallery, Turns turns, Rule rule,
                                       const ConeGrid& grid, const StudyOptions& options);

/// The shots that share a label.
struct ShotGroup {
  std::string label;
  Turns turns;
};

/// Reorders the gallery so that each group's shots come together. There is a label for each row.
std::vector<ShotGroup> group_shots(Gallery& gallery, const std::vector<std::string>& labels);

/// The 95% Wilson interval of a share.
std::pair<double, double> wilson_interval(double successes, double trials);

}  // namespace tickproof::aim
