#pragma once

#include <filesystem>

#include "sim/record/stream.hpp"

namespace tickproof {

/// The file is sound, but a later version of tickproof wrote it.
class NewerFormat : public InputError {
 public:
  using InputError::InputError;
};

/// Opens a result file. Damage, now or in a later read, is an InputError that names the file.
std::unique_ptr<Source> open_result(const std::filesystem::path& path);

}  // namespace tickproof
