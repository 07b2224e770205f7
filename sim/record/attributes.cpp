#include "sim/record/attributes.hpp"

#include <array>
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

void attach_scales(hid_t group, const Table& table, const std::vector<hid_t>& datasets) {
  const std::vector<Column>& columns = table.columns;
  std::vector<hobj_ref_t> references(columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    checked(H5Rcreate(&references[c], group, columns[c].name.c_str(), H5R_OBJECT, -1));
  }
  const Handle list_type(H5Tvlen_create(H5T_STD_REF_OBJ));
  std::vector<std::vector<ScaleUser>> users(columns.size());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (columns[c].name == columns[c].row_axis) continue;
    const std::size_t rank = columns[c].is_matrix() ? 2 : 1;
    std::array<hvl_t, 2> scales{};
    for (std::size_t axis = 0; axis < rank; ++axis) {
      const Column* scale = table.find(axis == 0 ? columns[c].row_axis : columns[c].width_axis);
      if (scale == nullptr) continue;
      const auto s = static_cast<std::size_t>(scale - columns.data());
      scales.at(axis) = {.len = 1, .p = &references[s]};
      users[s].push_back({.dataset = references[c], .dimension = static_cast<std::int32_t>(axis)});
    }
    write_list(datasets[c], "DIMENSION_LIST", list_type, rank, scales.data());
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    if (columns[c].name == columns[c].row_axis) write_scale(datasets[c], columns[c].name, users[c]);
  }
}

}  // namespace tickproof::hdf5
