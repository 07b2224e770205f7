#include "sim/record/attributes.hpp"

#include <algorithm>
#include <memory>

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

std::string read_text(hid_t attribute, hid_t type) {
  if (checked(H5Tis_variable_str(type)) == 0) {
    std::string text(H5Tget_size(type), '\0');
    checked(H5Aread(attribute, type, text.data()));
    return text.substr(0, text.find('\0'));
  }
  char* text = nullptr;
  checked(H5Aread(attribute, type, static_cast<void*>(&text)));
  const std::unique_ptr<char, herr_t (*)(void*)> owner(text, &H5free_memory);
  return text == nullptr ? "" : text;
}

}  // namespace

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

Value read_attribute(hid_t object, const char* name) {
  if (checked(H5Aexists(object, name)) == 0) return {};
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) return {};
  const Handle type(H5Aget_type(attribute));
  const auto number = [&]<class T>(hid_t native, T read) {
    checked(H5Aread(attribute, native, &read));
    return Value(read);
  };
  switch (H5Tget_class(type)) {
    case H5T_INTEGER:
      return number(H5T_NATIVE_INT64, std::int64_t{0});
    case H5T_FLOAT:
      return number(H5T_NATIVE_DOUBLE, 0.0);
    case H5T_STRING:
      return read_text(attribute, type);
    default:
      return {};
  }
}

Value read_attributes(hid_t object) {
  std::vector<std::string> names;
  const auto collect = [](hid_t, const char* name, const H5A_info_t*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return herr_t{0};
  };
  checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names));
  Value::Map all;
  for (const std::string& name : names) {
    Value value = read_attribute(object, name.c_str());
    if (!value.is_null()) all.emplace_back(name, std::move(value));
  }
  return all;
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
