#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof {

/// What the declarations say about the value that an override's path names.
struct PathFacts {
  std::string unit;
  /// Inside a nested table, such as one of the level's boxes. That is validated as it is set,
  /// against whatever its other keys hold at the time.
  bool is_nested = false;
};

/// Nothing for a path that no declaration covers.
std::optional<PathFacts> facts_about(const Scenario& scenario, std::string_view path);

}  // namespace tickproof
