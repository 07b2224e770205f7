#pragma once

#include "sim/base/value.hpp"
#include "sim/record/hdf5.hpp"

namespace tickproof::hdf5 {

/// `value` is a number or a text.
void write_attribute(hid_t object, const char* name, const Value& value);

/// Null if it is missing, or is not one number or text.
Value read_attribute(hid_t object, const char* name);

Value read_attributes(hid_t object);

struct Labelled {
  std::string name;
  std::vector<std::string> axes;  ///< The names of the datasets that label its dimensions.
  hid_t dataset = H5I_INVALID_HID;
};

/// Makes each dataset that labels an axis a dimension scale of those along that axis, which
/// xarray needs. The library's own H5DS calls write uninitialised padding, so bytes would vary.
void attach_scales(hid_t group, const std::vector<Labelled>& all);

}  // namespace tickproof::hdf5
