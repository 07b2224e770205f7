// What two results' root attributes say about why they differ.
#pragma once

#include "sim/verify/differences.hpp"

namespace tickproof {

/// The parameters, defaults and input files that are not as they were in the reference. Unset if
/// either result does not record its scenario.
std::optional<std::vector<Cause>> find_causes(const Value& attributes, const Value& reference);

}  // namespace tickproof
