#pragma once

#include "sim/analysis/hunt/trial.hpp"

namespace tickproof::hunting {

struct Catch {
  Plan plan;
  Breach breach;
};

struct Search {
  std::size_t runs = 0;
  std::size_t places = 0;
  std::optional<Catch> caught;
};

/// Tries the scenario as it is, then random plans. Most plans follow an earlier one to a place that
/// few have reached, and go on at random from there. `report` is told the number of runs done.
Search search(const Trial& trial, std::span<const Driver> drivers, std::size_t workers,
              const std::function<void(std::size_t)>& report);

/// The same kind of breach from fewer, plainer and earlier inputs, in order of tick.
Catch shrink(const Trial& trial, Catch caught);

}  // namespace tickproof::hunting
