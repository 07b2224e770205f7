#include "sim/geometry/box_grid.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace tickproof {
namespace {

constexpr double kCellSize = 128;  // units; a few actors wide
constexpr double kLargeCells = 64;
constexpr std::size_t kFewBoxes = 16;

inline std::int64_t cell_of(double coordinate) {
  constexpr double kOffset = 0x1p40;  // Makes truncation round down; it need only keep order.
  return static_cast<std::int64_t>(std::clamp(coordinate / kCellSize, -kOffset, kOffset) + kOffset);
}

/// With no branches, since which boxes of a cell touch a region cannot be predicted.
inline bool touch(const Box& box, const Box& region) {
  int apart = box.empty() ? 1 : 0;
  for (const int axis : {0, 1, 2}) {
    apart += static_cast<int>(box.min[axis] > region.max[axis]) +
             static_cast<int>(region.min[axis] > box.max[axis]);
  }
  return apart == 0;
}

}  // namespace

double BoxGrid::Cells::count() const {
  return static_cast<double>(x1 - x0 + 1) * static_cast<double>(y1 - y0 + 1);
}

inline BoxGrid::Cells BoxGrid::cells_of(const Box& box) {
  if (box.empty()) return {};
  return {cell_of(box.min.x()), cell_of(box.min.y()), cell_of(box.max.x()), cell_of(box.max.y())};
}

std::size_t BoxGrid::bucket_of(std::int64_t x, std::int64_t y) const {
  const std::uint64_t row = (static_cast<std::uint64_t>(y) * 0x9e3779b97f4a7c15U) >> 32U;
  return (row + static_cast<std::uint64_t>(x)) & (buckets_.size() - 1);
}

template <class Change>
void BoxGrid::change_lists(const Cells& cells, Change change) {
  if (cells.count() > kLargeCells) {
    change(large_);
    return;
  }
  for (std::int64_t y = cells.y0; y <= cells.y1; ++y) {
    for (std::int64_t x = cells.x0; x <= cells.x1; ++x) change(buckets_[bucket_of(x, y)]);
  }
}

void BoxGrid::rebuild() {
  buckets_.assign(std::bit_ceil(boxes_.size() * 8), {});
  large_.clear();
  for (Id id = 0; id < boxes_.size(); ++id) {
    cells_[id] = cells_of(boxes_[id]);
    change_lists(cells_[id], [=](std::vector<Id>& list) { list.push_back(id); });
  }
}

void BoxGrid::put(Id id, const Box& box) {
  if (id >= boxes_.size()) {
    boxes_.resize(id + 1);
    cells_.resize(id + 1);
  }
  boxes_[id] = box;
  if (boxes_.size() <= kFewBoxes) return;
  if (boxes_.size() * 4 > buckets_.size()) {
    rebuild();
    return;
  }
  const Cells entered = cells_of(box);
  if (cells_[id] == entered) return;
  change_lists(std::exchange(cells_[id], entered),
               [=](std::vector<Id>& list) { std::erase(list, id); });
  change_lists(entered, [=](std::vector<Id>& list) { list.push_back(id); });
}

void BoxGrid::touching(const Box& region, std::vector<Id>& found) const {
  found.clear();
  const auto consider = [&](Id id) {
    if (touch(boxes_[id], region)) found.push_back(id);
  };
  const Cells cells = buckets_.empty() ? Cells() : cells_of(region);
  if (buckets_.empty() || cells.count() > static_cast<double>(boxes_.size())) {
    for (Id id = 0; id < boxes_.size(); ++id) consider(id);
    return;
  }
  std::ranges::for_each(large_, consider);
  for (std::int64_t y = cells.y0; y <= cells.y1; ++y) {
    for (std::int64_t x = cells.x0; x <= cells.x1; ++x) {
      std::ranges::for_each(buckets_[bucket_of(x, y)], consider);
    }
  }
  if (found.size() < 2) return;
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
}

}  // namespace tickproof
