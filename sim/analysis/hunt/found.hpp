#pragma once

#include <filesystem>

#include "sim/analysis/hunt/search.hpp"

namespace tickproof::hunting {

/// A whole scenario that fails by the breach, and passes once that is mended. Its paths lead from
/// `folder`, or are absolute if that is empty.
std::string found_scenario(const Trial& trial, const Catch& caught,
                           const std::filesystem::path& folder);

}  // namespace tickproof::hunting
