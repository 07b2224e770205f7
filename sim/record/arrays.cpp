#include "sim/record/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/record/input_file.hpp"
#include "sim/record/output_file.hpp"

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

/// Returns the open datasets.
std::vector<Handle> write_contents(hid_t file, const Arrays& all) {
  const hdf5::Lock lock;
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
  return handles;
}

Array read_array(const hdf5::InputFile& file, const std::string& name, TextPool& texts) {
  const Handle dataset(H5Dopen2(file.root(), name.c_str(), H5P_DEFAULT));
  Array array{.column = Column{.name = name,
                               .unit = file.text_attribute(dataset, "units"),
                               .values = hdf5::values_for(dataset)},
              .dimensions = split(file.text_attribute(dataset, kDimensionsAttribute), '\n')};
  array.is_coordinate =
      name == array.dimensions.front() ||
      fmt::format(" {} ", file.text_attribute(file.root(), "coordinates")).find(' ' + name + ' ') !=
          std::string::npos;
  Column& column = array.column;
  const hssize_t count = checked(H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))));
  // Nothing here is compressed, so a larger count is damage, not a reason to allocate.
  if (std::cmp_greater(count, H5Dget_storage_size(dataset)))
    throw hdf5::Error(name + " is cut off");
  column.resize(static_cast<std::size_t>(count));
  file.read(dataset, H5S_ALL, H5S_ALL, column, texts);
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
  hdf5::OutputFile file(path);
  std::vector<Handle> datasets;
  file.guarded([&] { datasets = write_contents(file.root(), all); });
  file.commit([&] { datasets.clear(); });
}

Arrays read_arrays(const std::filesystem::path& path) {
  const hdf5::InputFile file(path, kContent);
  Arrays all;
  file.guarded([&] {
    if (file.text_attribute(file.root(), "content") != kContent) file.refuse_as_foreign();
    file.require_version(kArraysVersion);
    all.attributes = file.attributes(file.root());
    std::erase_if(all.attributes.as<Value::Map>(), [](const auto& one) {
      return one.first == "format_version" || one.first == "content" || one.first == "coordinates";
    });
    for (const std::string& name : hdf5::members_of(file.root()))
      all.arrays.push_back(read_array(file, name, all.texts));
    check_shapes(all);
  });
  return all;
}

}  // namespace tickproof
