#pragma once

#include <map>

#include "sim/record/hdf5.hpp"

namespace tickproof::hdf5 {

/// A file's variable-length texts. HDF5 keeps them in its "global heap", which has no checksum, and
/// trusts the lengths there: one changed byte can crash or hang it. So it gives us only each text's
/// address, and we read the heap, as section III.E of its file format specification lays it out.
class TextHeap {
 public:
  /// A text's length, collection and number there, as stored.
  using Address = std::array<char, 16>;

  /// Reading variable-length texts as this type gives their Addresses.
  static hid_t address_type();

  explicit TextHeap(hid_t file);

  /// Valid until the next call. Throws an Error if the heap does not hold it.
  std::string_view text_at(const Address& address);

 private:
  struct Collection {
    std::string bytes;
    std::vector<std::string_view> texts;  // By number.
  };

  const Collection& collection_at(std::uint64_t offset);
  [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::uint64_t count) const;

  int descriptor_ = -1;
  hsize_t file_bytes_ = 0;
  std::map<std::uint64_t, Collection> recent_;
};

}  // namespace tickproof::hdf5
