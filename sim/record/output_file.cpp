#include "sim/record/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

namespace tickproof::hdf5 {
namespace {

void write_raw(hid_t object, const char* name, hid_t type, hid_t space, const void* data) {
  const Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, data));
}

void write_list(hid_t object, const char* name, hid_t type, hsize_t count, const void* data) {
  write_raw(object, name, type, Handle(H5Screate_simple(1, &count, nullptr)), data);
}

/// Zero-terminated ASCII, as the dimension scale specification asks.
void write_label(hid_t object, const char* name, const std::string& text) {
  const Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, text.size() + 1));
  write_raw(object, name, type, Handle(H5Screate(H5S_SCALAR)), text.c_str());
}

struct ScaleUser {
  hobj_ref_t dataset = 0;
  std::int32_t dimension = 0;
  std::int32_t padding = 0;
};

void write_scale(hid_t dataset, const std::string& name, const std::vector<ScaleUser>& users) {
  write_label(dataset, "CLASS", "DIMENSION_SCALE");
  write_label(dataset, "NAME", name);
  if (users.empty()) return;
  const Handle type(H5Tcreate(H5T_COMPOUND, sizeof(ScaleUser)));
  checked(H5Tinsert(type, "dataset", offsetof(ScaleUser, dataset), H5T_STD_REF_OBJ));
  checked(H5Tinsert(type, "dimension", offsetof(ScaleUser, dimension), H5T_NATIVE_INT32));
  write_list(dataset, "REFERENCE_LIST", type, users.size(), users.data());
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& destination)
    : destination_(destination), pending_(destination) {
  guarded([&] {
    const Lock lock;
    const Handle access = file_access();
    // This format is compact, and checksums its own structure.
    checked(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
    checked(H5Pset_cache(access, 0, 0, 0, 1));  // Whole chunks need no cache.
    file_ = Handle(
        H5Fcreate(pending_.path().c_str(), H5F_ACC_TRUNC, creation_list(H5P_FILE_CREATE), access));
  });
}

void OutputFile::guarded(const std::function<void()>& work) const {
  errno = 0;
  try {
    work();
  } catch (const Error& error) {
    const std::string cause = errno != 0 ? std::generic_category().message(errno) : error.what();
    throw SystemError(fmt::format("cannot write {}: {}", destination_.string(), cause));
  }
}

void OutputFile::commit(const std::function<void()>& close_members) {
  guarded([&] {
    const Lock lock;
    checked(H5Fflush(file_, H5F_SCOPE_LOCAL));  // Closing a dataset would swallow a failure.
    close_members();
    checked(H5Fclose(file_.release()));
  });
  pending_.commit();
}

void write_attribute(hid_t object, const char* name, const Value& value) {
  const Handle scalar(H5Screate(H5S_SCALAR));
  if (value.is<double>()) {
    write_raw(object, name, H5T_NATIVE_DOUBLE, scalar, &value.as<double>());
  } else if (value.is<std::int64_t>()) {
    write_raw(object, name, H5T_NATIVE_INT64, scalar, &value.as<std::int64_t>());
  } else {
    const char* text = value.as<std::string>().c_str();
    write_raw(object, name, text_type(H5T_VARIABLE), scalar, static_cast<const void*>(&text));
  }
}

void attach_scales(hid_t group, const std::vector<Labelled>& all) {
  const auto is_scale = [](const Labelled& one) { return one.name == one.axes.front(); };
  std::vector<hobj_ref_t> references(all.size());
  for (std::size_t d = 0; d < all.size(); ++d) {
    checked(H5Rcreate(&references[d], group, all[d].name.c_str(), H5R_OBJECT, -1));
  }
  const Handle list_type(H5Tvlen_create(H5T_STD_REF_OBJ));
  std::vector<std::vector<ScaleUser>> users(all.size());
  for (std::size_t d = 0; d < all.size(); ++d) {
    if (is_scale(all[d])) continue;
    std::vector<hvl_t> scales(all[d].axes.size());
    for (std::size_t axis = 0; axis < scales.size(); ++axis) {
      const auto scale = std::ranges::find(all, all[d].axes[axis], &Labelled::name);
      if (scale == all.end()) continue;
      const auto s = static_cast<std::size_t>(scale - all.begin());
      scales[axis] = {.len = 1, .p = &references[s]};
      users[s].push_back({.dataset = references[d], .dimension = static_cast<std::int32_t>(axis)});
    }
    write_list(all[d].dataset, "DIMENSION_LIST", list_type, scales.size(), scales.data());
  }
  for (std::size_t d = 0; d < all.size(); ++d) {
    if (is_scale(all[d])) write_scale(all[d].dataset, all[d].name, users[d]);
  }
}

}  // namespace tickproof::hdf5
