#pragma once

#include <filesystem>

#include "sim/record/stream.hpp"

namespace tickproof {

enum class Compression : std::uint8_t { none, deflate };

/// A sink that writes a result file. The destination changes only at `finish`, all at once.
std::unique_ptr<Sink> file_writer(const std::filesystem::path& destination,
                                  Compression compression);

}  // namespace tickproof
