#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/geometry/stencil.hpp"

namespace tickproof {

/// Pixels `x0` to `x1` of one row, both included, which became solid or empty.
struct TerrainEdit {
  int y = 0;
  int x0 = 0;
  int x1 = 0;
  bool solid = false;
};

/// A map of solid and empty pixels, one bit each. Outside it, all is empty.
///
/// Copies share tiles of 64 by 64 pixels, and bands of such tiles, until one of them writes there.
class Terrain {
 public:
  using Word = std::uint64_t;  ///< 64 pixels of a row; the lowest bit is the leftmost.
  static constexpr int kTile = 64;
  static constexpr int kMostSide = 32'768;
  static constexpr std::int64_t kMostPixels = std::int64_t{16'384} * 16'384;

  /// Why a map cannot have this size, or nothing if it can.
  static std::string size_refusal(double width, double height);

  Terrain() = default;
  /// All empty.
  Terrain(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Pixel pixel) const {
    return pixel.x >= 0 && pixel.x < width_ && pixel.y >= 0 && pixel.y < height_;
  }
  [[nodiscard]] bool solid(Pixel pixel) const {
    return contains(pixel) && is_set(tile(pixel.x / kTile, pixel.y / kTile), pixel);
  }
  [[nodiscard]] bool overlaps(const Stencil& stencil, Pixel at) const;
  /// The first solid pixel of a straight move, which may be the one where it starts.
  [[nodiscard]] std::optional<PixelHit> cast(const Vec2& from, const Vec2& way) const;

  /// Makes the stencil's pixels solid or empty, and returns how many changed. Exactly those are
  /// appended to `edits`, if it is given, row by row.
  std::int64_t paint(const Stencil& stencil, Pixel at, bool solid,
                     std::vector<TerrainEdit>* edits = nullptr);
  /// Makes the set bits solid, in the word that holds `pixel`. For building a map.
  void fill_word(Pixel pixel, Word bits);

  // These visit the whole map.
  [[nodiscard]] std::int64_t count_solid() const;
  /// A byte a pixel, 0 or 1, row after row.
  [[nodiscard]] std::vector<std::uint8_t> bytes() const;
  [[nodiscard]] std::string digest() const;

  /// How many of its tiles `other` does not share.
  [[nodiscard]] std::size_t tiles_apart_from(const Terrain& other) const;

 private:
  using Tile = std::array<Word, kTile>;
  using Band = std::vector<std::shared_ptr<Tile>>;
  struct Patch;

  static const std::shared_ptr<Tile>& empty_tile();
  static bool is_set(const Tile& tile, Pixel pixel) {
    const auto within = [](int coordinate) { return static_cast<unsigned>(coordinate) % kTile; };
    return ((tile[within(pixel.y)] >> within(pixel.x)) & 1U) != 0;
  }
  [[nodiscard]] const Tile& tile(int column, int band) const { return *(*bands_[band])[column]; }
  Tile& own_tile(int column, int band);
  template <class Visit>
  bool any_patch(const Stencil& stencil, Pixel at, Visit visit) const;

  int width_ = 0;
  int height_ = 0;
  std::vector<std::shared_ptr<Band>> bands_;
};

}  // namespace tickproof
