#include "sim/record/hdf5.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "sim/base/files.hpp"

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

std::vector<std::string> members_of(hid_t group) {
  using Members = std::vector<std::pair<std::int64_t, std::string>>;
  Members members;
  const auto collect = [](hid_t, const char* name, const H5L_info_t* info, void* list) {
    if (info->type != H5L_TYPE_HARD) return herr_t{-1};  // A link could lead to another file.
    static_cast<Members*>(list)->emplace_back(info->corder_valid ? info->corder : 0, name);
    return herr_t{0};
  };
  checked(H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect, &members));
  std::ranges::sort(members);
  std::vector<std::string> names;
  for (auto& [order, name] : members) names.push_back(std::move(name));
  return names;
}

Column::Values values_for(hid_t type) {
  switch (H5Tget_class(type)) {
    case H5T_FLOAT:
      return Reals();
    case H5T_INTEGER:
      if (H5Tget_size(type) == 1 && H5Tget_sign(type) == H5T_SGN_NONE) return Bytes();
      return Integers();
    case H5T_STRING:
      return Texts();
    default:
      throw Error("a dataset holds neither numbers nor text");
  }
}

void check_is_hdf5(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error)
    throw_file_error("read", path, error == std::errc::not_supported ? EISDIR : error.value());
  std::ifstream file(path, std::ios::binary);
  if (!file) throw_file_error("read", path, errno);
  std::string start(std::min<std::uintmax_t>(size, 64), '\0');
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  if (start.starts_with("\x89HDF")) return;
  const bool is_pointer =
      start.starts_with("version ") && start.find("git-lfs") != std::string::npos;
  throw InputError(Place::named(path.string()),
                   is_pointer ? "this is a Git LFS pointer, not the file; run 'git lfs pull'"
                              : "this is not an HDF5 file");
}

void read_texts(hid_t type, const ReadAs& read_as, Texts& ids, TextPool& texts) {
  if (checked(H5Tis_variable_str(type)) == 0) {
    const std::size_t bytes = H5Tget_size(type);
    std::string padded(ids.size() * bytes, '\0');
    read_as(type, padded.data());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const std::string_view text = std::string_view(padded).substr(i * bytes, bytes);
      ids[i] = texts.intern(text.substr(0, text.find('\0')));
    }
    return;
  }
  std::vector<char*> pointers(ids.size());
  read_as(type, static_cast<void*>(pointers.data()));
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ids[i] = texts.intern(pointers[i] == nullptr ? "" : pointers[i]);
    H5free_memory(pointers[i]);
  }
}

}  // namespace tickproof::hdf5
