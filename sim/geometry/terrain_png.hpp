#pragma once

#include "sim/base/error.hpp"
#include "sim/geometry/terrain.hpp"

namespace tickproof {

/// Which pixels of an image are solid.
enum class SolidRule : std::uint8_t {
  alpha,  ///< At least half opaque.
  dark,   ///< Below half brightness.
  light,  ///< At least half brightness.
};

/// Reads the samples as stored: gamma and colour profiles are ignored, so that they cannot move a
/// threshold. With no rule, the image must have transparency. Throws an InputError at `place`.
Terrain terrain_from_png(std::string_view bytes, std::optional<SolidRule> rule, const Place& place);

}  // namespace tickproof
