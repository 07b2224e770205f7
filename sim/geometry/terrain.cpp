#include "sim/geometry/terrain.hpp"

#include <fmt/core.h>

#include <atomic>
#include <bit>

#include "sim/base/digest.hpp"
#include "sim/base/huge_pages.hpp"

namespace tickproof {
namespace {

using Word = Terrain::Word;
constexpr int kTile = Terrain::kTile;
constexpr Word kAll = ~Word{0};

int tiles_in(int pixels) { return (pixels + kTile - 1) / kTile; }

/// The top left pixel of the tile that holds a pixel, on or off the map.
Pixel tile_corner(Pixel pixel) {
  const auto rounded_down = [](int value) {
    return static_cast<int>(static_cast<unsigned>(value) / kTile * kTile);
  };
  return {rounded_down(pixel.x), rounded_down(pixel.y)};
}

/// Bits `first` to `last`, which may lie outside the word.
inline Word bits_between(int first, int last) {
  // The first entry has no bit set, and the last has all.
  static constexpr auto kBelow = [] {
    std::array<Word, kTile + 1> below{};
    for (std::size_t bit = 1; bit <= kTile; ++bit) below[bit] = below[bit - 1] * 2 + 1;
    return below;
  }();
  return kBelow[std::clamp(last + 1, 0, kTile)] & ~kBelow[std::clamp(first, 0, kTile)];
}

/// `std::popcount` is a library call on x86-64 unless the build is tied to newer processors.
int count_bits(Word bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  bits = (bits + (bits >> 4U)) & 0x0f0f0f0f0f0f0f0fU;
  return static_cast<int>((bits * 0x0101010101010101U) >> 56U);
}

/// Adds the words up column by column, in binary, so that only one carry in four words is counted.
int count_bits(std::span<const Word> words) {
  const auto add_and_carry = [](Word& sum, Word a, Word b) {
    const Word carry = (sum & a) | ((sum ^ a) & b);
    sum ^= a ^ b;
    return carry;
  };
  Word ones = 0;
  Word twos = 0;
  int count = 0;
  for (; words.size() >= 4; words = words.subspan(4)) {
    const Word first = add_and_carry(ones, words[0], words[1]);
    const Word second = add_and_carry(ones, words[2], words[3]);
    count += 4 * count_bits(add_and_carry(twos, first, second));
  }
  for (const Word word : words) count += count_bits(word);
  return count + 2 * count_bits(twos) + count_bits(ones);
}

template <class T>
T& unshared(std::shared_ptr<T>& shared) {
  if (shared.use_count() != 1) shared = std::make_shared<T>(*shared);
  // Another thread may have read it just before letting go of it.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *shared;
}

void list_runs(Word bits, Pixel origin, bool solid, std::vector<TerrainEdit>& edits) {
  while (bits != 0) {
    const int first = std::countr_zero(bits);
    const int last = first + std::countr_one(bits >> static_cast<unsigned>(first)) - 1;
    edits.push_back({origin.y, origin.x + first, origin.x + last, solid});
    bits &= ~bits_between(first, last);
  }
}

/// Puts the edits from `first` on in order, and joins those that tiles split.
void join_runs(std::vector<TerrainEdit>& edits, std::size_t first) {
  if (first == edits.size()) return;
  std::ranges::sort(std::span(edits).subspan(first), {},
                    [](const TerrainEdit& edit) { return std::pair(edit.y, edit.x0); });
  std::size_t kept = first;
  for (const TerrainEdit& edit : std::span(edits).subspan(first + 1)) {
    if (edit.y == edits[kept].y && edit.x0 == edits[kept].x1 + 1) {
      edits[kept].x1 = edit.x1;
    } else {
      edits[++kept] = edit;
    }
  }
  edits.resize(kept + 1);
}

}  // namespace

/// The part of a stencil that lies on one tile.
struct Terrain::Patch {
  int column, band;
  int first_row, last_row;  // In the tile.
  const Stencil::Row* rows;
  int shift;    // From the stencil's x to the tile's.
  Word on_map;  // The last tile of a band may overhang the map.

  [[nodiscard]] Word mask(int row) const {
    const Stencil::Row& span = rows[row - first_row];
    return bits_between(span.first + shift, span.last + shift) & on_map;
  }
  /// The first row in which a pixel under it differs from `background`, a word of all 0s or all 1s.
  [[nodiscard]] std::optional<int> first_difference(const Tile& tile, Word background) const {
    if (background == 0 && &tile == empty_tile().get()) return std::nullopt;
    for (int row = first_row; row <= last_row; ++row) {
      if (tile[row] != background && ((tile[row] ^ background) & mask(row)) != 0) return row;
    }
    return std::nullopt;
  }
};

std::string Terrain::size_refusal(double width, double height) {
  if (std::max(width, height) <= kMostSide && width * height <= kMostPixels) return {};
  return fmt::format("is {}x{}, beyond the limit of {} pixels a side and {} in all", width, height,
                     kMostSide, kMostPixels);
}

const std::shared_ptr<Terrain::Tile>& Terrain::empty_tile() {
  // It has no owner, so sharing it counts no references, and `unshared` always copies it.
  static Tile tile{};
  static const std::shared_ptr<Tile> unowned(std::shared_ptr<void>(), &tile);
  return unowned;
}

Terrain::Terrain(int width, int height)
    : width_(width),
      height_(height),
      bands_(tiles_in(height), std::make_shared<Band>(tiles_in(width), empty_tile())) {}

Terrain::Tile& Terrain::own_tile(int column, int band) {
  return unshared(unshared(bands_[band])[column]);
}

template <class Visit>
bool Terrain::any_patch(const Stencil& stencil, Pixel at, Visit visit) const {
  const Pixel least{std::max(0, at.x + stencil.least.x), std::max(0, at.y + stencil.least.y)};
  const Pixel most{std::min(width_ - 1, at.x + stencil.most.x),
                   std::min(height_ - 1, at.y + stencil.most.y)};
  if (most.x < least.x || most.y < least.y) return false;
  for (int band = least.y / kTile; band <= most.y / kTile; ++band) {
    const int top = std::max(least.y, band * kTile);
    for (int column = least.x / kTile; column <= most.x / kTile; ++column) {
      const Patch patch{.column = column,
                        .band = band,
                        .first_row = top - band * kTile,
                        .last_row = std::min(most.y - band * kTile, kTile - 1),
                        .rows = &stencil.rows[top - at.y - stencil.least.y],
                        .shift = at.x - column * kTile,
                        .on_map = bits_between(0, width_ - 1 - column * kTile)};
      if (visit(patch)) return true;
    }
  }
  return false;
}

bool Terrain::overlaps(const Stencil& stencil, Pixel at) const {
  return any_patch(stencil, at, [&](const Patch& patch) {
    return patch.first_difference(tile(patch.column, patch.band), 0).has_value();
  });
}

std::int64_t Terrain::paint(const Stencil& stencil, Pixel at, bool solid,
                            std::vector<TerrainEdit>* edits) {
  const Word wanted = solid ? kAll : 0;
  const std::size_t earlier_edits = edits != nullptr ? edits->size() : 0;
  std::int64_t count = 0;
  any_patch(stencil, at, [&](const Patch patch) {
    const std::optional<int> first = patch.first_difference(tile(patch.column, patch.band), wanted);
    if (!first) return false;
    Tile& words = own_tile(patch.column, patch.band);
    Tile changes;
    std::size_t rows = 0;
    for (int row = *first; row <= patch.last_row; ++row, ++rows) {
      changes[rows] = (words[row] ^ wanted) & patch.mask(row);
      words[row] ^= changes[rows];
    }
    count += count_bits(std::span(changes).first(rows));
    if (edits == nullptr) return false;
    Pixel origin{patch.column * kTile, patch.band * kTile + *first};
    for (std::size_t row = 0; row < rows; ++row, ++origin.y) {
      list_runs(changes[row], origin, solid, *edits);
    }
    return false;
  });
  if (edits != nullptr) join_runs(*edits, earlier_edits);
  return count;
}

void Terrain::fill_word(Pixel pixel, Word bits) {
  const int column = pixel.x / kTile;
  bits &= bits_between(0, width_ - 1 - column * kTile);
  if (bits != 0) own_tile(column, pixel.y / kTile)[pixel.y % kTile] |= bits;
}

std::optional<PixelHit> Terrain::cast(const Vec2& from, const Vec2& way) const {
  const Tile* empty = empty_tile().get();
  PixelPath path(from, way);
  const Pixel heading = path.heading();
  for (;;) {
    Pixel pixel = path.pixel();
    const Pixel least = tile_corner(pixel);
    const bool is_on_map = contains(least);
    if (!is_on_map && ((heading.x < 0 ? pixel.x < 0 : pixel.x >= width_) ||
                       (heading.y < 0 ? pixel.y < 0 : pixel.y >= height_))) {
      return std::nullopt;
    }
    const Tile* words = is_on_map ? &tile(least.x / kTile, least.y / kTile) : empty;
    if (words == empty) {
      if (!path.leave(least, {least.x + kTile - 1, least.y + kTile - 1})) return std::nullopt;
      continue;
    }
    for (; tile_corner(pixel) == least; pixel = path.pixel()) {
      if (is_set(*words, pixel)) return path.hit();
      if (!path.step()) return std::nullopt;
    }
  }
}

std::int64_t Terrain::count_solid() const {
  std::int64_t count = 0;
  for (const auto& band : bands_) {
    for (const auto& words : *band) count += count_bits(*words);
  }
  return count;
}

std::vector<std::uint8_t> Terrain::bytes() const {
  const std::size_t pixels = static_cast<std::size_t>(width_) * height_;
  std::vector<std::uint8_t> all;
  make_room(all, pixels);
  all.resize(pixels);
  for (int y = 0; y < height_; ++y) {
    for (int x = 0; x < width_; x += kTile) {
      std::uint8_t* out = &all[static_cast<std::size_t>(y) * width_ + x];
      Word word = tile(x / kTile, y / kTile)[y % kTile];
      if (word == kAll) {
        std::fill_n(out, kTile, 1);
        continue;
      }
      for (; word != 0; word &= word - 1) out[std::countr_zero(word)] = 1;
    }
  }
  return all;
}

std::string Terrain::digest() const {
  Digest digest;
  digest.add(width_).add(height_);
  for (const auto& band : bands_) {
    for (const auto& words : *band) digest.add_bytes(std::as_bytes(std::span(*words)));
  }
  return digest.hex();
}

std::size_t Terrain::tiles_apart_from(const Terrain& other) const {
  std::size_t count = 0;
  for (int band = 0; band < tiles_in(height_); ++band) {
    for (int column = 0; column < tiles_in(width_); ++column) {
      const bool is_shared = other.contains({column * kTile, band * kTile}) &&
                             &tile(column, band) == &other.tile(column, band);
      count += is_shared ? 0 : 1;
    }
  }
  return count;
}

}  // namespace tickproof
