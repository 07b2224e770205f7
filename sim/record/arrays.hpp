// Labelled arrays of any rank, as a sweep gives, and the file that holds them.
#pragma once

#include <filesystem>

#include "sim/base/table.hpp"
#include "sim/base/value.hpp"

namespace tickproof {

struct Array {
  Column column;                        ///< The last dimension runs fastest. Bytes are flags.
  std::vector<std::string> dimensions;  ///< Each is the name of the array that labels it.
  bool is_coordinate = false;
};

struct Arrays {
  Value attributes;
  std::vector<Array> arrays;
  TextPool texts;

  [[nodiscard]] const Array* find(std::string_view name) const;
};

/// Writes an HDF5 file that xarray opens as one dataset. It appears whole or not at all.
void write_arrays(const std::filesystem::path& path, const Arrays& all);

/// Throws an InputError unless `write_arrays` wrote the file.
Arrays read_arrays(const std::filesystem::path& path);

}  // namespace tickproof
