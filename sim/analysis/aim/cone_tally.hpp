#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace tickproof::aim {

enum Outcome : std::uint8_t { kLock, kUnassisted, kRescue, kHarm, kSteal, kOutcomes };

/// Positions along the sorted widths, heights and ranges.
struct Cell {
  std::size_t width = 0, height = 0, range = 0;

  [[nodiscard]] bool covers(const Cell& other) const {
    return width <= other.width && height <= other.height && range <= other.range;
  }
};

/// Counts kept as differences between neighbouring cones, so a block costs only its corners.
class Tally {
 public:
  using Counts = std::array<std::int32_t, kOutcomes>;

  explicit Tally(const Cell& size) : size_(size), counts_(size.width * size.height * size.range) {}

  /// Counts one shot in the cones from `low` up to, but not including, `high`.
  void add(Outcome outcome, const Cell& low, const Cell& high) {
    if (low.width >= high.width || low.height >= high.height || low.range >= high.range) return;
    for (unsigned corner = 0; corner < 8; ++corner) {
      const Cell at{((corner & 1U) != 0 ? high : low).width,
                    ((corner & 2U) != 0 ? high : low).height,
                    ((corner & 4U) != 0 ? high : low).range};
      if (at.width == size_.width || at.height == size_.height || at.range == size_.range) continue;
      counts_[index(at)][outcome] += std::popcount(corner) % 2 == 0 ? 1 : -1;
    }
  }

  void merge(const Tally& other) {
    for (std::size_t i = 0; i < counts_.size(); ++i) accumulate(counts_[i], other.counts_[i]);
  }

  /// Turns the differences into counts.
  void integrate() {
    for (const auto& [stride, length] :
         {std::pair(std::size_t{1}, size_.range), std::pair(size_.range, size_.height),
          std::pair(size_.range * size_.height, size_.width)}) {
      for (std::size_t i = 0; i < counts_.size(); ++i) {
        if (i / stride % length != 0) accumulate(counts_[i], counts_[i - stride]);
      }
    }
  }

  [[nodiscard]] const Counts& at(const Cell& cell) const { return counts_[index(cell)]; }

 private:
  static void accumulate(Counts& total, const Counts& more) {
    for (std::size_t outcome = 0; outcome < kOutcomes; ++outcome) total[outcome] += more[outcome];
  }
  [[nodiscard]] std::size_t index(const Cell& cell) const {
    return (cell.width * size_.height + cell.height) * size_.range + cell.range;
  }

  Cell size_;
  std::vector<Counts> counts_;
};

}  // namespace tickproof::aim
