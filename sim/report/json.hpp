#pragma once

#include "sim/base/value.hpp"

namespace tickproof {

/// Indented by that many spaces a level, or on one line if that is negative.
std::string json_text(const Value& value, int indent = 2);

}  // namespace tickproof
