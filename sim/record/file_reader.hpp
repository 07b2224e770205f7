#pragma once

#include <filesystem>

#include "sim/record/newer_format.hpp"
#include "sim/record/stream.hpp"

namespace tickproof {

/// Opens a result file. Damage, now or in a later read, is an InputError that names the file.
std::unique_ptr<Source> open_result(const std::filesystem::path& path);

}  // namespace tickproof
