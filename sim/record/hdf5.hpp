// What the reader and writer of HDF5 files share. Only sim/record/*.cpp may include this.
#pragma once

#include <hdf5.h>

#include <mutex>
#include <stdexcept>
#include <utility>

#include "sim/base/table.hpp"

namespace tickproof::hdf5 {

/// A call failed. Holds the library's innermost message.
class Error : public std::runtime_error {
 public:
  Error();
  using std::runtime_error::runtime_error;
};

template <class Status>
Status checked(Status status) {
  if (status < 0) throw Error();
  return status;
}

/// Most builds of HDF5 are not thread-safe: hold this around every call.
class Lock {
 public:
  Lock();

 private:
  std::scoped_lock<std::recursive_mutex> held_;
};

/// Owns any kind of identifier.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(Handle&& other) noexcept : id_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle();

  operator hid_t() const { return id_; }
  [[nodiscard]] bool is_open() const { return id_ >= 0; }
  hid_t release() { return std::exchange(id_, H5I_INVALID_HID); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

/// UTF-8, of that many bytes or of H5T_VARIABLE length.
Handle text_type(std::size_t bytes);

/// For a column of numbers.
hid_t number_type(const Column& column);

Handle file_access();

/// No times, so that the same run gives the same bytes; links keep the order of columns.
Handle creation_list(hid_t kind);

/// The given rows of a dataset, and a matching space in memory.
struct Selection {
  Selection(hid_t dataset, const Column& column, std::size_t first_row, std::size_t count);
  Handle in_file, in_memory;
};

/// Names a dataset's axes where they are not the usual "tick" or "tick,actor".
inline constexpr const char* kAxesAttribute = "axes";

}  // namespace tickproof::hdf5
