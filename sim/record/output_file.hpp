#pragma once

#include <functional>

#include "sim/base/files.hpp"
#include "sim/base/value.hpp"
#include "sim/record/hdf5.hpp"

namespace tickproof::hdf5 {

/// An HDF5 file that appears whole or not at all. All writing goes inside `guarded`.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& destination);

  /// Turns the library's failures into a SystemError that names the file. `work` takes the Lock.
  void guarded(const std::function<void()>& work) const;

  [[nodiscard]] hid_t root() const { return file_; }
  /// `close_members` must release every group and dataset.
  void commit(const std::function<void()>& close_members);

 private:
  std::filesystem::path destination_;
  PendingFile pending_;
  Handle file_;
};

/// `value` is a number or a text.
void write_attribute(hid_t object, const char* name, const Value& value);

struct Labelled {
  std::string name;
  std::vector<std::string> axes;  ///< The names of the datasets that label its dimensions.
  hid_t dataset = H5I_INVALID_HID;
};

/// Makes each dataset that labels an axis a dimension scale of those along that axis, which
/// xarray needs. The library's own H5DS calls write uninitialised padding, so bytes would vary.
void attach_scales(hid_t group, const std::vector<Labelled>& all);

}  // namespace tickproof::hdf5
