#include "sim/geometry/terrain_png.hpp"

#include <png.h>

#include <csetjmp>
#include <cstring>

#include "sim/base/files.hpp"

namespace tickproof {
namespace {

constexpr const char* kChoices =
    R"(set solid = "dark" or "light" to go by brightness ("alpha" goes by opacity))";

struct Colour {
  int red = 0, green = 0, blue = 0, alpha = 0;
  int full = 255;  // The greatest value of a sample.

  [[nodiscard]] bool is_solid(SolidRule rule) const {
    if (rule == SolidRule::alpha) return 2 * alpha >= full;
    const bool is_light = 299 * red + 587 * green + 114 * blue >= 500 * full;  // Rec. 601 luma.
    return is_light == (rule == SolidRule::light);
  }
};

/// The pixels that one pass of an image holds: all of them, unless it is interlaced.
struct Pass {
  Pixel first;
  Pixel stride{1, 1};
};

class PngReader {
 public:
  PngReader(std::string_view bytes, Place place)
      : unread_(bytes),
        place_(std::move(place)),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, &on_error, &on_warning)),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Terrain read(std::optional<SolidRule> given) {
    read_header();
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    if (const std::string refusal = Terrain::size_refusal(width, height); !refusal.empty()) {
      throw InputError(place_, "this image " + refusal);
    }
    rule_ = given.value_or(SolidRule::alpha);
    const bool has_alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 ||
                           png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    if (rule_ == SolidRule::alpha && !has_alpha) refuse_opaque();
    choose_samples();

    Terrain terrain(static_cast<int>(width), static_cast<int>(height));
    for (const Pass& pass : passes()) read_pass(pass, terrain);
    guarded([&] { png_read_end(png_, nullptr); });
    if (!given && !has_transparency_) refuse_opaque();
    return terrain;
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
  static void on_read(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is cut off");
    std::memcpy(into, unread.data(), count);
    unread.remove_prefix(count);
  }

  /// libpng reports an error by a long jump, so `calls` must own nothing that needs destroying.
  template <class Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) refuse_damaged(error_);
    calls();
  }

  [[noreturn]] void refuse_damaged(const std::string& cause) const {
    throw InputError(place_, "this PNG is damaged (" + cause + ")");
  }
  [[noreturn]] void refuse_opaque() const {
    throw InputError(place_, std::string("this image has no transparency: ") + kChoices);
  }

  void read_header() {
    if (!unread_.starts_with("\x89PNG")) {
      const bool is_pointer = is_lfs_pointer(unread_);
      throw InputError(place_, is_pointer
                                   ? "this is a Git LFS pointer, not the file; run 'git lfs pull'"
                                   : "this is not a PNG file");
    }
    guarded([&] {
      png_set_read_fn(png_, this, &on_read);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // Ours are lower, and clearer.
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_set_benign_errors(png_, 0);
      png_set_chunk_malloc_max(png_, 0);  // Editors embed large profiles, which are only skipped.
      // A count of -1 skips every chunk but IHDR, PLTE, tRNS, IDAT and IEND.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
  }

  /// Makes each sample one or two whole bytes. Palettes are looked up here, since libpng would
  /// read an index past the end as black.
  void choose_samples() {
    const bool is_indexed = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    if (is_indexed) read_palette();
    guarded([&] {
      is_indexed ? png_set_packing(png_) : png_set_expand(png_);
      png_read_update_info(png_, info_);
    });
    channels_ = png_get_channels(png_, info_);
    is_wide_ = png_get_bit_depth(png_, info_) == 16;
    row_.resize(png_get_rowbytes(png_, info_));
  }

  void read_palette() {
    png_colorp colours = nullptr;
    png_bytep alphas = nullptr;
    int count = 0;
    int alpha_count = 0;
    png_get_PLTE(png_, info_, &colours, &count);
    png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr);
    if (count == 0) refuse_damaged("it has no palette");
    for (int i = 0; i < count; ++i) {
      palette_.push_back(
          {colours[i].red, colours[i].green, colours[i].blue, i < alpha_count ? alphas[i] : 255});
    }
  }

  [[nodiscard]] std::vector<Pass> passes() const {
    if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) return {Pass()};
    std::vector<Pass> adam7;
    adam7.reserve(PNG_INTERLACE_ADAM7_PASSES);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
      adam7.push_back({{PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)},
                       {PNG_PASS_COL_OFFSET(pass), PNG_PASS_ROW_OFFSET(pass)}});
    }
    return adam7;
  }

  void read_pass(const Pass& pass, Terrain& terrain) {
    if (pass.first.x >= terrain.width()) return;
    for (int y = pass.first.y; y < terrain.height(); y += pass.stride.y) {
      guarded([&] { png_read_row(png_, row_.data(), nullptr); });
      std::size_t index = 0;
      for (int left = 0; left < terrain.width(); left += Terrain::kTile) {
        const int count = std::min(Terrain::kTile, terrain.width() - left);
        Terrain::Word bits = 0;
        for (int bit = pass.first.x; bit < count; bit += pass.stride.x) {
          const Colour colour = colour_at(index++);
          has_transparency_ |= colour.alpha < colour.full;
          bits |= static_cast<Terrain::Word>(colour.is_solid(rule_)) << static_cast<unsigned>(bit);
        }
        terrain.fill_word({left, y}, bits);
      }
    }
  }

  [[nodiscard]] Colour colour_at(std::size_t index) const {
    if (!palette_.empty()) {
      if (row_[index] >= palette_.size()) refuse_damaged("a pixel is not in its palette");
      return palette_[row_[index]];
    }
    const auto sample = [&](std::size_t channel) -> int {
      const std::size_t at = index * channels_ + channel;
      return is_wide_ ? row_[2 * at] * 256 + row_[2 * at + 1] : row_[at];
    };
    const int full = is_wide_ ? 65535 : 255;
    const int alpha = channels_ % 2 == 0 ? sample(channels_ - 1) : full;
    if (channels_ <= 2) return {sample(0), sample(0), sample(0), alpha, full};
    return {sample(0), sample(1), sample(2), alpha, full};
  }

  std::string_view unread_;
  Place place_;
  std::string error_;
  png_structp png_;
  png_infop info_;

  SolidRule rule_ = SolidRule::alpha;
  std::vector<Colour> palette_;
  std::size_t channels_ = 1;
  bool is_wide_ = false;
  std::vector<png_byte> row_;
  bool has_transparency_ = false;
};

}  // namespace

Terrain terrain_from_png(std::string_view bytes, std::optional<SolidRule> rule,
                         const Place& place) {
  return PngReader(bytes, place).read(rule);
}

}  // namespace tickproof
