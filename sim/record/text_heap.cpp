#include "sim/record/text_heap.hpp"

#include <unistd.h>

#include <bit>
#include <cstring>

namespace tickproof::hdf5 {
namespace {

constexpr std::size_t kHeaderBytes = 16;  // Of a collection, and of each text in it.
constexpr std::size_t kSizeAt = 8;        // In either header.
constexpr std::size_t kMostRecent = 64;   // Collections, which seldom pass 64 KiB.

void require(bool holds) {
  if (!holds) throw Error("its store of texts is inconsistent");
}

template <class Number>
Number number_at(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  Number number = 0;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

Handle registered_address_type() {
  constexpr std::size_t kBytes = sizeof(TextHeap::Address);
  Handle type(H5Tcreate(H5T_OPAQUE, kBytes));
  checked(H5Tset_tag(type, "tickproof text address"));
  const auto leave_as_stored = [](hid_t from, hid_t to, H5T_cdata_t* step, auto...) -> herr_t {
    const bool is_asked = step->command == H5T_CONV_INIT;
    return is_asked && (H5Tget_size(from) != kBytes || H5Tget_size(to) != kBytes) ? -1 : 0;
  };
  checked(
      H5Tregister(H5T_PERS_SOFT, "text address", text_type(H5T_VARIABLE), type, leave_as_stored));
  return type;
}

}  // namespace

hid_t TextHeap::address_type() {
  static const hid_t type = registered_address_type().release();
  return type;
}

TextHeap::TextHeap(hid_t file) {
  void* descriptor = nullptr;  // The library's own, since the path may be replaced meanwhile.
  checked(H5Fget_vfd_handle(file, H5P_DEFAULT, &descriptor));
  descriptor_ = *static_cast<int*>(descriptor);
  checked(H5Fget_filesize(file, &file_bytes_));
}

std::string_view TextHeap::text_at(const Address& address) {
  const auto length = number_at<std::uint32_t>(address.data());
  const auto offset = number_at<std::uint64_t>(&address[4]);
  const auto number = number_at<std::uint32_t>(&address[12]);
  if (length == 0 && offset == 0) return {};
  const std::vector<std::string_view>& texts = collection_at(offset).texts;
  require(number < texts.size() && texts[number].size() == length);
  return texts[number];
}

const TextHeap::Collection& TextHeap::collection_at(std::uint64_t offset) {
  if (const auto found = recent_.find(offset); found != recent_.end()) return found->second;
  const std::string header = bytes_at(offset, kHeaderBytes);
  const auto size = number_at<std::uint64_t>(&header[kSizeAt]);
  require(header.starts_with("GCOL") && size >= kHeaderBytes);
  if (recent_.size() == kMostRecent) recent_.clear();
  Collection& collection = recent_[offset];
  collection.bytes = bytes_at(offset, size);
  for (std::size_t at = kHeaderBytes; at + kHeaderBytes <= size;) {
    const auto number = number_at<std::uint16_t>(&collection.bytes[at]);
    if (number == 0) break;  // The rest is free space.
    const auto length = number_at<std::uint64_t>(&collection.bytes[at + kSizeAt]);
    at += kHeaderBytes;
    require(length <= size - at);
    if (number >= collection.texts.size()) collection.texts.resize(number + 1);
    collection.texts[number] = std::string_view(collection.bytes).substr(at, length);
    at += (length + 7) / 8 * 8;
  }
  return collection;
}

std::string TextHeap::bytes_at(std::uint64_t offset, std::uint64_t count) const {
  require(offset <= file_bytes_ && count <= file_bytes_ - offset);
  std::string bytes(count, '\0');
  const ssize_t read = ::pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset));
  require(std::cmp_equal(read, count));
  return bytes;
}

}  // namespace tickproof::hdf5
