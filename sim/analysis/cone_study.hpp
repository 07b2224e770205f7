#pragma once

#include "sim/analysis/marksman.hpp"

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

/// Counts each outcome for every cone, with `rule` giving the rest of the parameters. Without
/// intended targets there is only `lock_rate`. Memory grows with shots plus cones.
std::vector<OutcomeCounts> study_cones(const Gallery& gallery, Rule rule, const ConeGrid& grid,
                                       std::size_t workers, const Progress& progress = {});

/// The 95% Wilson interval of a share.
std::pair<double, double> wilson_interval(double successes, double trials);

}  // namespace tickproof::aim
