// `[actor.pixel_walk]`: takes the steps of step.hpp at a steady speed.
#include <fmt/core.h>

#include "sim/mechanics/pixel/arena.hpp"
#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/step.hpp"

namespace tickproof::pixel {
namespace {

std::string name_of(StepOutcome outcome) {
  constexpr std::array kNames{"level", "climbed", "descended", "fell", "too_steep", "no_headroom"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

/// How many pixels in a row, from `from` on up (-1) or down (1), are like that one.
int run_length(const Terrain& terrain, Pixel from, int direction) {
  int length = 0;
  const bool solid = terrain.solid(from);
  for (; from.y < terrain.height() && terrain.solid(from) == solid; from.y += direction) ++length;
  return length;
}

class PixelWalk final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("speed", speed_, "pixels/s", "Columns crossed a second.").between(0, kMostSpeed);
    fields.add("max_step", rule_.max_step, "pixels", "The highest rise that it climbs.")
        .between(0, Terrain::kMostSide);
    fields.add("max_drop", rule_.max_drop, "pixels", "The deepest drop that it steps down.")
        .between(0, Terrain::kMostSide);
  }

  void start(World& world) override {
    Actor& self = world.actor(actor());
    self.walk_speed = speed_;
    rule_.height = height_of(self);
  }

  void move(World& world) override {
    Actor& self = world.actor(actor());
    const bool can_walk = self.alive() && self.grounded && !self.intent.carried;
    const double velocity = can_walk ? speed_ * self.intent.move.x() : 0;
    if (velocity * last_velocity_ <= 0) {
      owed_ = 0;
      blocked_ = false;
    }
    last_velocity_ = velocity;
    if (velocity == 0) return;
    face(self, {velocity, 0});
    owed_ += std::abs(velocity) / world.settings().tick_rate;
    while (owed_ >= 1 - Clock::kSlack && self.grounded) take_step(world, facing_of(self));
    self.velocity.x() = self.grounded && !blocked_ ? velocity : 0;
  }

 private:
  void take_step(World& world, int direction) {
    Actor& self = world.actor(actor());
    const Terrain& terrain = arena_of(world).terrain;
    const Pixel from = feet_of(self);
    const Step taken =
        step(rule_, from.x, from.y, direction, [&](int x, int y) { return terrain.solid({x, y}); });
    if (world.explaining()) explain(world, {from.x + direction, from.y}, taken);
    if (taken.blocked() && !blocked_) {
      world.emit({.kind = "blocked",
                  .subject = name(),
                  .detail = name_of(taken.outcome),
                  .place = self.position});
    }
    blocked_ = taken.blocked();
    owed_ = blocked_ ? 0 : owed_ - 1;
    self.position = placed(Pixel{taken.x, taken.y}.centre());
    self.grounded = taken.outcome != StepOutcome::fell;
  }

  /// `ahead` is the pixel at foot level in the column that it tried.
  void explain(World& world, Pixel ahead, const Step& taken) const {
    const Terrain& terrain = arena_of(world).terrain;
    Decision decision{.subject = name(), .reason = name_of(taken.outcome), .unit = "pixels"};
    const auto compare = [&](const char* what, int size, const char* limit_name, int limit) {
      decision.margin = std::abs(limit - size);
      decision.text = fmt::format("column {} {} {} pixels, and {} is {}", ahead.x, what, size,
                                  limit_name, limit);
    };
    if (taken.outcome == StepOutcome::no_headroom) {
      compare("has a gap of", taken.headroom, "its height", rule_.height);
    } else if (taken.outcome == StepOutcome::too_steep) {
      const int rise =
          rule_.max_step + run_length(terrain, {ahead.x, ahead.y - rule_.max_step}, -1);
      compare("rises", rise, "max_step", rule_.max_step);
    } else if (taken.y <= ahead.y && taken.outcome != StepOutcome::fell) {
      compare("rises", ahead.y - taken.y, "max_step", rule_.max_step);
    } else if (const int drop = run_length(terrain, ahead, 1) - 1;
               ahead.y + drop + 1 < terrain.height()) {
      compare("drops", drop, "max_drop", rule_.max_drop);
    } else {
      decision.text = fmt::format("column {} has no ground", ahead.x);
    }
    world.explain(std::move(decision));
  }

  double speed_ = 50;
  StepRule rule_;

  double owed_ = 0;  // Pixels of travel not yet taken.
  double last_velocity_ = 0;
  bool blocked_ = false;
};

}  // namespace

MechanicType walk_type() {
  return describe<PixelWalk>({
      .key = "pixel_walk",
      .doc = "Walks a column at a time, over small steps and down small drops.",
      .controls = {"move"},
      .events = {{"blocked", {"too_steep", "no_headroom"}, "A walker came to a stop."}},
  });
}

}  // namespace tickproof::pixel
