#pragma once

#include <filesystem>

#include "sim/scenario/scenario.hpp"
#include "sim/verify/judge.hpp"

namespace tickproof {

Outline outline_of(const Setup& setup);

/// Runs a scenario into `sinks`, and returns what failed: nothing if it passed.
std::vector<Failure> run_scenario(const Scenario& scenario, std::span<Sink* const> sinks = {},
                                  const Progress& progress = {});

/// Throws an InputError if `output` is one of the files that were read.
void refuse_overwriting(const std::filesystem::path& output, std::span<const std::string> inputs);

}  // namespace tickproof
