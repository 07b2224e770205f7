#pragma once

#include <string>
#include <string_view>

#include "sim/geometry/mesh.hpp"

namespace tickproof {

/// The faces of a Wavefront OBJ file, in the file's own axes. `file` names it in errors.
/// Numbers are correctly rounded, which the same bits on every machine depend on.
Mesh read_obj(std::string_view text, const std::string& file);

}  // namespace tickproof
