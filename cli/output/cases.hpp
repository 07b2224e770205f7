#pragma once

#include "sim/run/cases.hpp"

namespace tickproof::cli {

/// Each case that has something to say, with its messages beneath it.
std::string cases_text(const SuiteResult& result);

/// "12 passed, 1 failed", in the given words.
std::string tally_text(const SuiteResult& result, std::string_view good, std::string_view bad);

/// The last line about one scenario: "passed: 3 expectations", or "failed: 1 problem".
std::string verdict_text(std::size_t expectations, std::size_t problems);

}  // namespace tickproof::cli
