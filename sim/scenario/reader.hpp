// The stages of loading a scenario, in order.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof {

/// Fills `scenario` from its `written` document. Checks each value alone.
void read_document(Scenario& scenario);

/// One actor for each row of a CSV file, on top of `shared`.
std::vector<ActorSetup> read_actor_table(const FilePath& path, const ActorSetup& shared,
                                         Assets& assets);

/// Checks each value alone.
Input read_input(const Value& table, const Registry& registry);

/// One input for each row of the CSV file that `entry` names.
std::vector<Input> read_input_table(const Input& entry, const Registry& registry, Assets& assets);

/// Marks what it changes as unchecked.
void apply_override(Scenario& scenario, const Override& change);

/// Refuses names in expectations and triggers that could never match.
void check_references(const Scenario& scenario);

}  // namespace tickproof
