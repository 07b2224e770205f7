#include "sim/record/hdf5.hpp"

#include <array>

namespace tickproof::hdf5 {
namespace {

std::recursive_mutex& library_mutex() {
  // Closing at exit a file whose writing failed would crash the library.
  [[maybe_unused]] static const herr_t once = H5dont_atexit();
  static std::recursive_mutex mutex;
  return mutex;
}

std::string innermost_message() {
  std::string message = "unknown error";
  const auto keep = [](unsigned depth, const H5E_error2_t* error, void* text) {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return herr_t{0};
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep, &message);
  return message.substr(0, message.find_first_of(":\n"));
}

}  // namespace

Error::Error() : std::runtime_error(innermost_message()) {}

Lock::Lock() : held_(library_mutex()) { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

Handle::~Handle() {
  if (id_ < 0) return;
  const Lock lock;
  H5Idec_ref(id_);
}

Handle text_type(std::size_t bytes) {
  Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, bytes));
  checked(H5Tset_cset(type, H5T_CSET_UTF8));
  if (bytes != H5T_VARIABLE) checked(H5Tset_strpad(type, H5T_STR_NULLPAD));
  return type;
}

hid_t number_type(const Column& column) {
  if (std::holds_alternative<Reals>(column.values)) return H5T_NATIVE_DOUBLE;
  return std::holds_alternative<Integers>(column.values) ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT8;
}

Handle file_access() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  checked(H5Pset_fapl_sec2(access));  // Not what HDF5_DRIVER says: TextHeap needs a descriptor.
  // Finished files never change in place, and a PendingFile holds its own lock.
  checked(H5Pset_file_locking(access, false, true));
  return access;
}

Selection::Selection(hid_t dataset, const Column& column, std::size_t first_row, std::size_t count)
    : in_file(H5Dget_space(dataset)) {
  const std::array<hsize_t, 2> start{first_row, 0};
  const std::array<hsize_t, 2> shape{count, column.width};
  checked(
      H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr));
  in_memory = Handle(H5Screate_simple(column.is_matrix() ? 2 : 1, shape.data(), nullptr));
}

Handle creation_list(hid_t kind) {
  Handle list(H5Pcreate(kind));
  checked(H5Pset_obj_track_times(list, false));
  if (kind != H5P_DATASET_CREATE) {
    checked(H5Pset_link_creation_order(list, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  }
  return list;
}

}  // namespace tickproof::hdf5
