#pragma once

#include "sim/analysis/audit/audit.hpp"
#include "sim/analysis/audit/changes.hpp"

namespace tickproof::auditing {

/// Changes each parameter in use, one at a time. `margins` also finds where outcomes flip.
std::vector<Sensitivity> sensitivities_of(const Played& reference, bool margins,
                                          std::size_t workers, const Progress& progress);

/// Every parameter of a mechanic that could be nudged, as `Sensitivity::parameter` names them.
std::vector<std::string> parameters_of(const MechanicType& type);

}  // namespace tickproof::auditing
