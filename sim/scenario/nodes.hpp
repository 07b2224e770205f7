// Places named after nodes of the level's mesh: `position = "Spawn"`.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof {

/// The scenario's document with numbers for those names, or null if it has none. The level is read
/// as `overrides` would leave it.
std::shared_ptr<const Value> with_nodes_placed(Scenario& scenario,
                                               std::span<const Override> overrides);

/// For an override that sets a position to a node's name, the same with numbers. Otherwise none.
std::vector<Override> placed_overrides(Scenario& scenario, const Override& change);

bool changes_level(const Override& change);

}  // namespace tickproof
