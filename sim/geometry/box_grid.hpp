#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/vec.hpp"

namespace tickproof {

/// Finds which of many moving boxes touch a region, without looking at them all.
class BoxGrid {
 public:
  using Id = std::uint32_t;

  /// Adds or moves a box. Ids count up from 0; an empty box is never found.
  void put(Id id, const Box& box);

  /// Replaces `found` with the boxes that touch `region`, in order of id.
  void touching(const Box& region, std::vector<Id>& found) const;

 private:
  /// A rectangle of cells on the ground, both ends included.
  struct Cells {
    std::int64_t x0 = 0, y0 = 0, x1 = -1, y1 = -1;
    [[nodiscard]] double count() const;
    bool operator==(const Cells&) const = default;
  };

  static Cells cells_of(const Box& box);
  [[nodiscard]] std::size_t bucket_of(std::int64_t x, std::int64_t y) const;
  template <class Change>
  void change_lists(const Cells& cells, Change change);
  void rebuild();

  std::vector<Box> boxes_;
  std::vector<Cells> cells_;              // Where each is listed.
  std::vector<std::vector<Id>> buckets_;  // Cells, hashed. None while there are few boxes.
  std::vector<Id> large_;                 // Boxes that cover too many cells to list in each.
};

}  // namespace tickproof
