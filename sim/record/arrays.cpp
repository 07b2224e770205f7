#include "sim/record/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/record/attributes.hpp"
#include "sim/record/file_reader.hpp"

namespace tickproof {
namespace {

using hdf5::checked;
using hdf5::Handle;

/// Separate from kFormatVersion: a change to the layout of runs need not orphan stored sweeps.
constexpr std::int64_t kArraysVersion = 1;
constexpr const char* kContent = "sweep";
/// Names a dataset's dimensions, one a line, since a path may hold commas and spaces.
constexpr const char* kDimensionsAttribute = "axes";

Handle write_array(hid_t file, const Array& array, const Arrays& all) {
  const Column& column = array.column;
  std::vector<hsize_t> shape;
  shape.reserve(array.dimensions.size());
  for (const std::string& name : array.dimensions) shape.push_back(all.find(name)->column.size());
  const Handle space(H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr));
  const Handle type =
      column.is_text() ? hdf5::text_type(H5T_VARIABLE) : Handle(H5Tcopy(hdf5::number_type(column)));
  Handle dataset(H5Dcreate2(file, column.name.c_str(), type, space, H5P_DEFAULT,
                            hdf5::creation_list(H5P_DATASET_CREATE), H5P_DEFAULT));
  const auto write = [&](const auto& items) {
    checked(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                     static_cast<const void*>(items.data())));
  };
  if (column.is_text()) {
    std::vector<const char*> pointers;  // Null reads as empty, and takes no room on the heap.
    pointers.reserve(column.size());
    for (const TextId id : column.as<Texts>())
      pointers.push_back(id == 0 ? nullptr : all.texts[id].c_str());
    write(pointers);
  } else {
    std::visit(write, column.values);
  }
  if (!column.unit.empty()) hdf5::write_attribute(dataset, "units", column.unit);
  if (std::holds_alternative<Bytes>(column.values))
    hdf5::write_attribute(dataset, "dtype", "bool");  // xarray's convention
  hdf5::write_attribute(dataset, kDimensionsAttribute, joined(array.dimensions, "\n"));
  return dataset;
}

void write_contents(hid_t file, const Arrays& all) {
  hdf5::write_attribute(file, "format_version", kArraysVersion);
  hdf5::write_attribute(file, "content", kContent);
  for (const auto& [name, value] : all.attributes.as<Value::Map>())
    hdf5::write_attribute(file, name.c_str(), value);
  std::vector<Handle> handles;
  std::vector<hdf5::Labelled> datasets;
  std::vector<std::string> coordinates;
  for (const Array& array : all.arrays) {
    const std::string& name = array.column.name;
    handles.push_back(write_array(file, array, all));
    datasets.push_back({.name = name, .axes = array.dimensions, .dataset = handles.back()});
    if (array.is_coordinate && name != array.dimensions.front()) coordinates.push_back(name);
  }
  if (!coordinates.empty()) hdf5::write_attribute(file, "coordinates", joined(coordinates, " "));
  hdf5::attach_scales(file, datasets);
  checked(H5Fflush(file, H5F_SCOPE_LOCAL));  // Closing a dataset would swallow a failure.
}

std::string text_attribute(hid_t object, const char* name) {
  const Value value = hdf5::read_attribute(object, name);
  return value.is<std::string>() ? value.as<std::string>() : "";
}

Array read_array(hid_t file, const std::string& name, TextPool& texts) {
  const Handle dataset(H5Dopen2(file, name.c_str(), H5P_DEFAULT));
  const Handle type(H5Dget_type(dataset));
  Array array{.column = {.name = name,
                         .unit = text_attribute(dataset, "units"),
                         .values = hdf5::values_for(type)},
              .dimensions = split(text_attribute(dataset, kDimensionsAttribute), '\n')};
  array.is_coordinate =
      name == array.dimensions.front() ||
      fmt::format(" {} ", text_attribute(file, "coordinates")).find(' ' + name + ' ') !=
          std::string::npos;
  Column& column = array.column;
  const hssize_t count = checked(H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))));
  // Nothing here is compressed, so a larger count is damage, not a reason to allocate.
  if (std::cmp_greater(count, H5Dget_storage_size(dataset)))
    throw hdf5::Error(name + " is cut off");
  column.resize(static_cast<std::size_t>(count));
  const auto read_as = [&](hid_t as, void* data) {
    checked(H5Dread(dataset, as, H5S_ALL, H5S_ALL, H5P_DEFAULT, data));
  };
  if (column.is_text()) {
    hdf5::read_texts(type, read_as, column.as<Texts>(), texts);
  } else {
    std::visit([&](auto& items) { read_as(hdf5::number_type(column), items.data()); },
               column.values);
  }
  return array;
}

void check_shapes(const Arrays& all) {
  for (const Array& array : all.arrays) {
    std::size_t count = 1;
    for (const std::string& name : array.dimensions) {
      const Array* labels = all.find(name);
      count *= labels == nullptr ? 0 : labels->column.size();
    }
    if (count != array.column.size()) throw hdf5::Error(array.column.name + " has the wrong shape");
  }
}

void check_content(hid_t file, const Place& place) {
  const Value found = hdf5::read_attribute(file, "format_version");
  if (text_attribute(file, "content") != kContent || !found.is<std::int64_t>())
    throw InputError(place, "this HDF5 file is not a sweep");
  if (found.as<std::int64_t>() <= kArraysVersion) return;
  throw NewerFormat(place, fmt::format("its format_version is {}, but this tickproof reads sweeps "
                                       "up to {}; upgrade tickproof",
                                       found.text(), kArraysVersion));
}

}  // namespace

const Array* Arrays::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(arrays, [&](const Array& one) { return one.column.name == name; });
  return found == arrays.end() ? nullptr : &*found;
}

void write_arrays(const std::filesystem::path& path, const Arrays& all) {
  for (const Array& array : all.arrays) {
    const std::string& name = array.column.name;
    if (name.find_first_of("/\n") == std::string::npos && name != ".") continue;
    throw InputError(Place::named(path.string()),
                     fmt::format("HDF5 cannot hold an array named '{}'", name));
  }
  PendingFile pending(path);
  errno = 0;
  try {
    const hdf5::Lock lock;
    const Handle access = hdf5::file_access();
    checked(H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110));
    Handle file(H5Fcreate(pending.path().c_str(), H5F_ACC_TRUNC,
                          hdf5::creation_list(H5P_FILE_CREATE), access));
    write_contents(file, all);
    checked(H5Fclose(file.release()));
  } catch (const hdf5::Error& error) {
    const std::string cause = errno != 0 ? std::generic_category().message(errno) : error.what();
    throw SystemError(fmt::format("cannot write {}: {}", path.string(), cause));
  }
  pending.commit();
}

Arrays read_arrays(const std::filesystem::path& path) {
  const Place place = Place::named(path.string());
  hdf5::check_is_hdf5(path);
  const hdf5::Lock lock;
  try {
    const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, hdf5::file_access()));
    check_content(file, place);
    Arrays all{.attributes = hdf5::read_attributes(file)};
    std::erase_if(all.attributes.as<Value::Map>(), [](const auto& one) {
      return one.first == "format_version" || one.first == "content" || one.first == "coordinates";
    });
    for (const std::string& name : hdf5::members_of(file))
      all.arrays.push_back(read_array(file, name, all.texts));
    check_shapes(all);
    return all;
  } catch (const hdf5::Error& error) {
    throw InputError(place, fmt::format("this sweep is damaged or cut off ({})", error.what()));
  }
}

}  // namespace tickproof
