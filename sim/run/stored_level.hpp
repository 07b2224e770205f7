// A result file carries its level, so that it can be replayed wherever it is sent. Boxes and ramps
// are in its scenario already; a mesh goes into the root attribute `level_obj`, as OBJ text.
#pragma once

#include "sim/record/stream.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {

inline constexpr const char* kLevelAttribute = "level_obj";

/// The largest levels that are stored, in triangles. Goldens live in version control.
inline constexpr std::size_t kResultTriangles = 500'000;
inline constexpr std::size_t kGoldenTriangles = 500;

/// A sink that feeds `writer`, adding the scenario's level if it has at most `most_triangles`.
std::unique_ptr<Sink> storing_level(std::unique_ptr<Sink> writer, const Scenario& scenario,
                                    std::size_t most_triangles);

/// The level that a result stores, if it stores one.
std::optional<Mesh> stored_level(const Value& attributes);

}  // namespace tickproof
