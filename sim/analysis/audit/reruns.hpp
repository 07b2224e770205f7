#pragma once

#include "sim/analysis/audit/audit.hpp"
#include "sim/analysis/audit/changes.hpp"

namespace tickproof::auditing {

/// At half, double and the further `rates`, mirrored, moved, reordered and forked.
std::vector<Rerun> reruns_of(const Played& reference, std::vector<double> rates,
                             std::size_t workers, const Progress& progress);

}  // namespace tickproof::auditing
