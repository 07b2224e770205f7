#pragma once

#include <filesystem>

#include "sim/run/cases.hpp"

namespace tickproof::cli {

/// Makes its folder too.
void write_junit(const std::filesystem::path& file, const SuiteResult& result);

}  // namespace tickproof::cli
