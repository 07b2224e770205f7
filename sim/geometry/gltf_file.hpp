// The container: parsing with tinygltf, and the checks of indices and sizes that it leaves out.
#pragma once

#include <tiny_gltf.h>

#include "sim/base/assets.hpp"

namespace tickproof {

class GltfFile {
 public:
  GltfFile(std::string_view bytes, const FilePath& path, Assets& assets);

  const tinygltf::Model* operator->() const { return &model_; }
  [[nodiscard]] const Place& place() const { return place_; }

  /// An accessor's elements end to end, with sparse values in place and integers normalised if it
  /// says so. `type` is the TINYGLTF_TYPE that it must have.
  [[nodiscard]] std::vector<double> numbers(int accessor, int type) const;

  /// An item that the file refers to by its position.
  template <class T>
  [[nodiscard]] const T& item(const std::vector<T>& items, std::int64_t index,
                              std::string_view what) const {
    if (index < 0 || index >= std::ssize(items)) refuse_index(index, items.size(), what);
    return items[static_cast<std::size_t>(index)];
  }

  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  /// Where some elements lie in a buffer view.
  struct Elements {
    int view = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component = 0;
    bool normalised = false;
  };

  [[nodiscard]] std::vector<double> read(const Elements& elements) const;
  void check_extensions() const;
  [[noreturn]] void refuse_index(std::int64_t index, std::size_t count,
                                 std::string_view what) const;

  Place place_;
  tinygltf::Model model_;
};

}  // namespace tickproof
