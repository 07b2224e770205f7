#pragma once

#include "sim/base/assets.hpp"
#include "sim/geometry/model.hpp"

namespace tickproof {

/// One scene of a glTF or GLB file in its rest pose, in the file's own axes. Buffers beside the
/// file are read through `assets`; images are not read at all.
Model read_gltf(std::string_view bytes, const FilePath& path,
                const std::optional<std::string>& scene, Assets& assets);

}  // namespace tickproof
