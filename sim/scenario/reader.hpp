// The stages of loading a scenario, in order.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof {

/// Fills `scenario` from its `written` document. Checks each value alone.
void read_document(Scenario& scenario);

/// The keys of an `[[actor]]` that say how to read its table or position, and their values.
std::vector<std::string> format_keys();
TableFormat read_actor_format(const Value& entry);

/// One actor for each row of a CSV file, on top of `shared`.
std::vector<ActorSetup> read_actor_table(const FilePath& path, const ActorSetup& shared,
                                         const TableFormat& format, Assets& assets);

/// Refuses tables of actors that do not fit the level, which must be loaded.
void check_actor_tables(const Scenario& scenario);

/// Checks each value alone.
Input read_input(const Value& table, const Registry& registry);

/// One input for each row of the CSV file that `entry` names.
std::vector<Input> read_input_table(const Input& entry, const Registry& registry, Assets& assets);

/// Marks what it changes as unchecked.
void apply_override(Scenario& scenario, const Override& change);

/// Applies each in order. One may be refused until a later one is in, as a box's `min` needs its
/// `max`, so this goes round again while that leaves fewer refused.
void until_accepted(std::span<const Override> overrides,
                    const std::function<void(const Override&)>& apply);

/// As `apply_override`, for one use of a mechanic, whose parameters other uses may share.
void set_in_mechanic(MechanicSetup& mechanic, std::string_view path, const Value& value);

/// Refuses names in expectations and triggers that could never match.
void check_references(const Scenario& scenario);

}  // namespace tickproof
