#pragma once

#include "sim/run/check.hpp"

namespace tickproof {

/// Writes a page under `folder` for each scenario of `checked` that failed, and says so in its
/// messages.
void write_failure_reports(SuiteResult& checked, const std::filesystem::path& folder,
                           const SuiteOptions& options);

}  // namespace tickproof
