#pragma once

#include <filesystem>

#include "sim/run/cases.hpp"
#include "sim/verify/comparison.hpp"

namespace tickproof {

/// What a finished comparison found, with the causes that the two results' attributes show.
Differences with_causes(const Comparison& finished, const Source& reference);

/// With the tolerances that the reference records, and the causes that their attributes show.
Differences diff_sources(const Source& result, const Source& reference, Tolerance tolerance = {},
                         const Progress& progress = {});

/// Compares two result files, or two folders of them. The second is the reference.
SuiteResult diff_results(const std::filesystem::path& result,
                         const std::filesystem::path& reference, Tolerance tolerance,
                         const Progress& progress = {});

}  // namespace tickproof
