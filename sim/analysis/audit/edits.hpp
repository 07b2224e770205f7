// Changed copies of a scenario that should mean the same.
#pragma once

#include "sim/analysis/tables.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof::auditing {

/// Checks and loads anew those that change. Throws an InputError for a value that they refuse.
void edit_mechanics(Scenario& scenario, const TableVisitor& edit);

/// Each input, and each row of a table of them.
void edit_inputs(Setup& setup, const std::function<void(Input&)>& edit);

/// Inputs given by tick keep their times.
Scenario at_tick_rate(Scenario scenario, double rate);

/// With every time a whole number of ticks of `grid`, so that none is rounded at that rate or at a
/// multiple of it.
Scenario snapped(Scenario scenario, Clock grid);

Scenario reordered(Scenario scenario);

/// Without these mechanics, and those that need them.
Scenario without(Scenario scenario, std::vector<std::string> keys);

}  // namespace tickproof::auditing
