// What a file holds, told so that wrong axes or units show at once.
#pragma once

#include "sim/geometry/level_params.hpp"
#include "sim/geometry/terrain.hpp"
#include "sim/record/stream.hpp"

namespace tickproof {

struct Inspection {
  std::string text;  ///< For people.
  Value report;      ///< For scripts.
};

/// Lists at most `most_nodes` in the text.
Inspection inspect_level(const LevelParams& params, Assets assets, std::size_t most_nodes);

Inspection inspect_terrain(const Terrain& terrain);

Inspection inspect_result(const Source& result, const Progress& progress = {});

}  // namespace tickproof
