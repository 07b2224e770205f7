#pragma once

#include "sim/run/cases.hpp"
#include "sim/run/run.hpp"
#include "sim/run/suite.hpp"

namespace tickproof {

struct SuiteOptions {
  std::vector<std::string> paths{"scenarios"};
  std::string golden_folder;
  std::size_t workers = 0;  ///< 0 is every core.
  std::shared_ptr<const Registry> registry;
  Progress progress;
};

/// Runs scenarios against their expectations and goldens. Writes nothing.
SuiteResult check_suite(const SuiteOptions& options);

/// Writes the goldens that are missing or differ, of the scenarios whose expectations hold.
SuiteResult bless_suite(const SuiteOptions& options);

}  // namespace tickproof
