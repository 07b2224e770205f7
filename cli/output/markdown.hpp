#pragma once

#include "sim/run/cases.hpp"

namespace tickproof::cli {

/// A comparison for a pull request: results grouped by what changed in their scenarios, with
/// changed outcomes and unexplained changes first.
std::string markdown_review(const SuiteResult& result);

}  // namespace tickproof::cli
