// A table in the wrong axes or units would still give plausible numbers, so it is checked against
// the level. docs/your-engine.md states the rule.
#pragma once

#include "sim/base/table_format.hpp"
#include "sim/geometry/level.hpp"
#include "sim/geometry/level_params.hpp"

namespace tickproof {

/// Throws an InputError at `table` if its points mostly lie outside the level.
void require_inside(const Level& level, std::span<const Vec3> points, const Place& table);

/// Throws an InputError at `table` if it is from Unity, and the level does not say whether it is.
/// Read as plain glTF, a level from Unity is half a turn away from Unity's own coordinates.
void require_same_north(const MeshParams& level, const TableFormat& format, const Place& table);

}  // namespace tickproof
