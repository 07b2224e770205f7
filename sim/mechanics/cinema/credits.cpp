#include "sim/mechanics/cinema/credits.hpp"

#include <fmt/core.h>

#include "sim/world/recording.hpp"

namespace tickproof {
namespace {

enum class Align : std::uint8_t { left, centre, right };
enum class Direction : std::uint8_t { down, up };

struct CreditBlock : Params {
  std::string title;
  std::vector<std::string> lines;
  Align align = Align::centre;

  void declare(Fields& fields) override {
    fields.add("title", title, "", "The heading, which names the block in events.");
    fields.add("lines", lines, "", "The lines under it.");
    fields.add("align", align, "", "Where they sit between the margins.")
        .one_of({"left", "centre", "right"});
  }
  void validate() const override {
    require(!title.empty() || !lines.empty(), "", "a block needs a 'title' or 'lines'");
  }
};

/// Heights are in screen heights, so that times do not depend on the resolution.
struct Line {
  double top = 0;  // Below its block's top.
  double height = 0;
  double left = 0, width = 0;  // pixels
  std::string name;
};

struct LaidBlock {
  double lead = 0;  // How far the roll scrolls before this block shows.
  double height = 0;
  std::vector<Line> lines;
};

/// Code points: the bytes of UTF-8 that do not continue one.
double characters_in(std::string_view text) {
  return static_cast<double>(std::ranges::count_if(
      text, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

class Credits final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("at", at_, "s", "When they start.").at_least(0);
    fields.add("resolution", resolution_, "pixels", "The screen's width and height.")
        .between(1, 1e6);
    fields.add("direction", direction_, "", "Which way they scroll.").one_of({"down", "up"});
    fields.add("speed", speed_, "screens/s", "In screen heights a second.").above(0);
    fields.add("line_height", line_height_, "screens", "As a share of the screen's height.")
        .between(0.001, 1);
    fields.add("glyph_width", glyph_width_, "", "A character's width over its line's height.")
        .above(0);
    fields.add("title_scale", title_scale_, "", "A title's size over a line's.").between(0.1, 10);
    fields.add("gap", gap_, "screens", "The space between blocks.").between(0, 100);
    fields.add("margin", margin_, "", "The share of the screen's width left clear on each side.")
        .between(0, 0.49);
    fields.add("blocks", blocks_, "", "In the order in which they come on screen.").required();
  }

  void validate() const override { require(!blocks_.empty(), "blocks", "must not be empty"); }

  void start(World& world) override {
    first_tick_ = world.clock().first_tick_after(at_);
    double lead = 0;
    std::size_t lines = 0;
    for (const CreditBlock& block : blocks_) {
      LaidBlock& laid = laid_.emplace_back(LaidBlock{.lead = lead});
      if (!block.title.empty()) add_line(laid, block.title, title_scale_, block.align, ++lines);
      for (const std::string& line : block.lines) add_line(laid, line, 1, block.align, ++lines);
      lead += laid.height + gap_;
    }
  }

  void decide(World& world) override {
    while (exited_ < laid_.size()) {
      const double to_enter = entered_ < laid_.size() ? laid_[entered_].lead : kInfinity;
      const double to_exit = laid_[exited_].lead + laid_[exited_].height + 1;
      const double wait = std::min(to_enter, to_exit) / speed_;
      if (world.tick() < first_tick_ + world.clock().ticks_in(wait)) return;
      const bool enters = to_enter < to_exit;
      world.emit({.kind = "credits",
                  .subject = name(),
                  .other = blocks_[enters ? entered_++ : exited_++].title,
                  .detail = enters ? "enter" : "exit"});
      if (exited_ == laid_.size()) world.emit({.kind = "credits_end", .subject = name()});
    }
  }

  void record(const World& world, Recording& recording) const override {
    const double scrolled = speed_ * world.clock().seconds(world.tick() - first_tick_);
    for (const LaidBlock& block : std::span(laid_).subspan(exited_, entered_ - exited_)) {
      const double shown = scrolled - block.lead;
      const double block_top = direction_ == Direction::down ? shown - block.height : 1 - shown;
      for (const Line& line : block.lines) {
        const Vec3 corner(line.left, (block_top + line.top) * resolution_.y(), 0);
        recording.body(line.name, "credit_line", corner)
            .set("width", line.width)
            .set("height", line.height * resolution_.y());
      }
    }
  }

 private:
  void add_line(LaidBlock& block, std::string_view text, double scale, Align align,
                std::size_t number) const {
    const double height = scale * line_height_;
    const double room = (1 - 2 * margin_) * resolution_.x();
    const double natural = characters_in(text) * glyph_width_ * height * resolution_.y();
    const double width = std::min(natural, room);
    const double share_on_the_left = static_cast<int>(align) / 2.0;
    block.lines.push_back({.top = block.height,
                           .height = height,
                           .left = margin_ * resolution_.x() + share_on_the_left * (room - width),
                           .width = width,
                           .name = fmt::format("{}#{}", name(), number)});
    block.height += height;
  }

  double at_ = 0;
  Vec2 resolution_{1920, 1080};
  Direction direction_ = Direction::down;
  double speed_ = 0.1;
  double line_height_ = 0.05;
  double glyph_width_ = 0.5;
  double title_scale_ = 1.5;
  double gap_ = 0.05;
  double margin_ = 0.05;
  std::vector<CreditBlock> blocks_;

  std::vector<LaidBlock> laid_;
  Tick first_tick_ = 0;
  std::size_t entered_ = 0, exited_ = 0;  // Counts of blocks.
};

}  // namespace

MechanicType credits_type() {
  return describe<Credits>({
      .key = "credits",
      .family = "world3d",
      .doc = "Blocks of text that are laid out in proportion to the screen, and scroll across it.",
      .scope = Scope::placed,
      .world = std::nullopt,
      .events = {{"credits",
                  {"enter", "exit"},
                  "The block titled `other` came on screen, or left."},
                 {"credits_end", {}, "The last block has left."}},
      .body_columns = {{"width", "pixels", "Of a line, whose `x` and `y` are its top left corner."},
                       {"height", "pixels", "Of a line."}},
      .exempt = {.mirroring = true, .moving = true},  // Its places are on the screen.
  });
}

}  // namespace tickproof
