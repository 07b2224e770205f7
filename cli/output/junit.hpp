#pragma once

#include "sim/run/check.hpp"

namespace tickproof::cli {

std::string junit_xml(const SuiteResult& result);

}  // namespace tickproof::cli
