#pragma once

#include <filesystem>

#include "sim/scenario/scenario.hpp"
#include "sim/verify/judge.hpp"
#include "sim/world/world.hpp"

namespace tickproof {

Outline outline_of(const Setup& setup);

/// The world at tick 0. It borrows the scenario's setup, so the scenario must outlive it.
World start_of(const Scenario& scenario);

/// The first of the mechanics' own invariants that does not hold on this tick.
std::optional<Failure> broken_invariant_of(const World& world);

/// Runs a scenario into `sinks`, and returns what failed: nothing if it passed.
std::vector<Failure> run_scenario(const Scenario& scenario, std::span<Sink* const> sinks = {},
                                  const Progress& progress = {});

/// `run_scenario` without the sinks' `begin`, whose attributes cost more than a short run.
/// What mechanics record once at the end may be a whole map, so it is made only if wanted.
std::vector<Failure> play_scenario(const Scenario& scenario, std::span<Sink* const> sinks,
                                   bool with_final_rows, const Progress& progress = {});

std::vector<std::string> failure_lines(std::span<const Failure> failures);

/// Throws an InputError if `output` is one of the files that were read.
void refuse_overwriting(const std::filesystem::path& output, std::span<const std::string> inputs);

}  // namespace tickproof
