#include "sim/record/input_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "sim/base/files.hpp"
#include "sim/base/text.hpp"
#include "sim/record/newer_format.hpp"

namespace tickproof::hdf5 {
namespace {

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
  throw InputError(Place::named(path.string()),
                   is_lfs_pointer(start)
                       ? "this is a Git LFS pointer, not the file; run 'git lfs pull'"
                       : "this is not an HDF5 file");
}

/// By default the library clears a megabyte for each read of texts.
hid_t transfer() {
  static const hid_t list = [] {
    static std::array<std::byte, std::size_t{1} << 16U> converted;  // Used under the Lock.
    const hid_t made = checked(H5Pcreate(H5P_DATASET_XFER));
    checked(H5Pset_buffer(made, converted.size(), converted.data(), nullptr));
    return made;
  }();
  return list;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, std::string content)
    : place_(Place::named(path.string())), content_(std::move(content)) {
  check_is_hdf5(path);
  guarded([&] {
    file_ = Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, file_access()));
    heap_.emplace(file_);
  });
}

void InputFile::guarded(const std::function<void()>& work) const {
  const Lock lock;
  try {
    work();
  } catch (const Error& error) {
    throw InputError(place_,
                     fmt::format("this {} is damaged or cut off ({})", content_, error.what()));
  }
}

void InputFile::require_version(std::int64_t newest) const {
  const Value found = attribute(file_, "format_version");
  if (!found.is<std::int64_t>()) refuse_as_foreign();
  if (found.as<std::int64_t>() <= newest) return;
  throw NewerFormat(place_, fmt::format("its format_version is {}, but this tickproof reads {}s up "
                                        "to {}; upgrade tickproof",
                                        found.text(), content_, newest));
}

void InputFile::refuse_as_foreign() const {
  throw InputError(place_, "this HDF5 file is not a tickproof " + content_);
}

template <class Take>
void InputFile::read_texts(hid_t type, std::size_t count, const ReadAs& read_as, Take take) const {
  const auto take_valid = [&](std::size_t index, std::string_view padded) {
    const std::string_view text = padded.substr(0, padded.find('\0'));
    if (!is_utf8(text)) throw Error("a text is not UTF-8");
    take(index, text);
  };
  if (checked(H5Tis_variable_str(type)) > 0) {
    std::vector<TextHeap::Address> addresses(count);
    checked(read_as(TextHeap::address_type(), addresses.data()));
    for (std::size_t i = 0; i < count; ++i) take_valid(i, heap_->text_at(addresses[i]));
    return;
  }
  const std::size_t bytes = H5Tget_size(type);
  std::string all(count * bytes, '\0');
  checked(read_as(type, all.data()));
  for (std::size_t i = 0; i < count; ++i) take_valid(i, {&all[i * bytes], bytes});
}

Value InputFile::attribute(hid_t object, const char* name) const {
  if (checked(H5Aexists(object, name)) == 0) return {};
  const Handle attribute(H5Aopen(object, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) return {};
  const Handle type(H5Aget_type(attribute));
  const auto read_as = [&](hid_t as, void* data) { return H5Aread(attribute, as, data); };
  const auto number = [&]<class T>(hid_t native, T read) {
    checked(read_as(native, &read));
    return Value(read);
  };
  const H5T_class_t kind = H5Tget_class(type);
  if (kind == H5T_INTEGER) return number(H5T_NATIVE_INT64, std::int64_t{0});
  if (kind == H5T_FLOAT) return number(H5T_NATIVE_DOUBLE, 0.0);
  if (kind != H5T_STRING) return {};
  std::string text;
  read_texts(type, 1, read_as, [&](std::size_t /*index*/, std::string_view read) { text = read; });
  return text;
}

std::string InputFile::text_attribute(hid_t object, const char* name, const char* otherwise) const {
  const Value value = attribute(object, name);
  return value.is<std::string>() ? value.as<std::string>() : otherwise;
}

Value InputFile::attributes(hid_t object) const {
  std::vector<std::string> names;
  const auto collect = [](hid_t, const char* name, const H5A_info_t*, void* list) {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return herr_t{0};
  };
  checked(H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names));
  Value::Map all;
  for (const std::string& name : names) {
    Value value = attribute(object, name.c_str());
    if (!value.is_null()) all.emplace_back(name, std::move(value));
  }
  return all;
}

void InputFile::read(hid_t dataset, hid_t in_memory, hid_t in_file, Column& into,
                     TextPool& texts) const {
  const auto read_as = [&](hid_t type, void* data) {
    return H5Dread(dataset, type, in_memory, in_file, transfer(), data);
  };
  if (!into.is_text()) {
    std::visit([&](auto& items) { checked(read_as(number_type(into), items.data())); },
               into.values);
    return;
  }
  auto& ids = into.as<Texts>();
  read_texts(Handle(H5Dget_type(dataset)), ids.size(), read_as,
             [&](std::size_t index, std::string_view text) { ids[index] = texts.intern(text); });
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

Column::Values values_for(hid_t dataset) {
  const Handle type(H5Dget_type(dataset));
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

}  // namespace tickproof::hdf5
