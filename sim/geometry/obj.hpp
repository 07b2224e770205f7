#pragma once

#include <string>
#include <string_view>

#include "sim/geometry/model.hpp"

namespace tickproof {

/// The faces of a Wavefront OBJ file by object and group, in the file's own axes.
/// Numbers are correctly rounded, which the same bits on every machine depend on.
Model read_obj(std::string_view text, const std::string& file);

}  // namespace tickproof
