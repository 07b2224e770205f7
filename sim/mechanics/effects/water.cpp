#include "sim/mechanics/effects/water.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>

#include "sim/geometry/hull.hpp"
#include "sim/geometry/level_params.hpp"
#include "sim/geometry/ray.hpp"
#include "sim/world/recording.hpp"

namespace tickproof {
namespace {

/// Where each actor's feet went on this tick. Every region shares it, and looks only at those near.
class Footsteps {
 public:
  struct Step {
    Vec3 from, to;
  };

  void catch_up(const World& world) {
    if (std::exchange(tick_, world.tick()) == world.tick()) return;
    for (const ActorId id : world.actors_by_name()) {
      const Actor& actor = world.actor(id);
      const Vec3 feet = actor.feet();
      if (actor.rank == steps_.size()) steps_.push_back({feet, feet});
      Step& step = steps_[actor.rank];
      grid_.put(actor.rank, Box::spanning(step.to, feet));
      // One that is carried with no speed was put there, and crossed nothing on the way.
      const bool was_put = actor.intent.carried && actor.velocity == Vec3::Zero();
      step = {was_put ? feet : step.to, feet};
    }
  }

  /// The ranks of the actors whose feet, now or a tick ago, may be in `region`.
  void near(const Box& region, std::vector<std::uint32_t>& ranks) const {
    grid_.touching(region, ranks);
  }
  [[nodiscard]] const Step& of(const Actor& actor) const { return steps_[actor.rank]; }

 private:
  Tick tick_ = -1;
  std::vector<Step> steps_;
  BoxGrid grid_;
};

class Water final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    shape_.declare(fields);
    fields.add("wave_interval", wave_interval_, "s", "Time spent moving in it for each wave.")
        .at_least(0.001);
    fields.add("wave_lifetime", wave_lifetime_, "s", "How long a wave grows and fades.").above(0);
    fields.add("wave_radius", wave_radius_, "units", "The radius that it grows to.").at_least(0);
  }

  void validate() const override { shape_.validate(); }

  void settle(World& world) override {
    for (const std::uint32_t rank : ranks_near(world)) {
      const Actor& actor = world.actor(world.actors_by_name()[rank]);
      waders_.emplace(rank, Wader());
      emit(world, "water", actor, actor.feet(), "enter");
    }
  }

  void detect(World& world) override {
    while (!waves_.empty() && world.tick() >= waves_.front().ends) waves_.pop_front();
    for (const std::uint32_t rank : ranks_near(world)) {
      const Actor& actor = world.actor(world.actors_by_name()[rank]);
      follow(world, actor, world.shared<Footsteps>().of(actor));
    }
  }

  void record(const World& world, Recording& recording) const override {
    for (const Wave& wave : waves_) {
      const double spent = world.clock().seconds(world.tick() - wave.began) / wave_lifetime_;
      recording.body(wave.name, "wave", wave.place)
          .set("radius", spent * wave_radius_)
          .set("opacity", 1 - spent);
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    for (const Actor& actor : world.actors()) {
      const bool wet = region().contains(actor.feet());
      if (wet == waders_.contains(actor.rank)) continue;
      return fmt::format("{} missed the {} of {}", name(), wet ? "entry" : "exit", actor.name);
    }
    return {};
  }

 private:
  struct Wader {
    Tick ticks_moved = 0;
    std::int64_t waves = 0;
  };
  struct Wave {
    std::string name;
    Vec3 place;
    Tick began, ends;
  };

  /// Feet on a floor that is level with a face are in, whatever the rounding.
  [[nodiscard]] Box region() const { return shape_.box.grown(kTouching); }

  const std::vector<std::uint32_t>& ranks_near(World& world) {
    auto& footsteps = world.shared<Footsteps>();
    footsteps.catch_up(world);
    footsteps.near(region(), ranks_);
    return ranks_;
  }

  void follow(World& world, const Actor& actor, const Footsteps::Step& step) {
    const Vec3 way = step.to - step.from;
    const bool was_in = waders_.contains(actor.rank);
    const bool is_in = region().contains(step.to);
    const std::optional<Span> wet = clip_to_box(region(), step.from, way);
    const auto point_at = [&](double fraction) -> Vec3 {
      return (step.from + fraction * way).cwiseMax(shape_.box.min).cwiseMin(shape_.box.max);
    };
    if (!was_in) {
      if (!is_in && !wet) return;
      const Vec3 entry = point_at(wet ? wet->enter : 1);
      waders_.emplace(actor.rank, Wader());
      emit(world, "water", actor, entry, "enter");
      emit(world, "splash", actor, entry, "", way.norm() * world.settings().tick_rate);
    }
    if (!is_in) {
      waders_.erase(actor.rank);
      emit(world, "water", actor, point_at(wet ? wet->leave : 0), "exit");
    } else if (was_in && way.norm() > kTouching) {
      make_waves(world, actor, waders_[actor.rank]);
    }
  }

  void make_waves(World& world, const Actor& actor, Wader& wader) {
    const Clock clock = world.clock();
    ++wader.ticks_moved;
    for (;
         wader.ticks_moved >= clock.ticks_in(static_cast<double>(wader.waves + 1) * wave_interval_);
         ++wader.waves) {
      const Vec3 place = with_z(flat(actor.position), shape_.box.max.z());
      waves_.push_back({.name = fmt::format("{}#{}", name(), ++waves_made_),
                        .place = place,
                        .began = world.tick(),
                        .ends = world.tick() + clock.ticks_in(wave_lifetime_)});
      emit(world, "wave", actor, place);
    }
  }

  void emit(World& world, const char* kind, const Actor& actor, const Vec3& place,
            const char* detail = "", double value = 0) const {
    world.emit({kind, name(), actor.name, detail, value, place});
  }

  BoxParams shape_;
  double wave_interval_ = 0.25;
  double wave_lifetime_ = 1;
  double wave_radius_ = 48;

  std::map<std::uint32_t, Wader> waders_;  // By rank.
  std::deque<Wave> waves_;
  std::int64_t waves_made_ = 0;
  std::vector<std::uint32_t> ranks_;
};

}  // namespace

MechanicType water_type() {
  return describe<Water>({
      .key = "water",
      .family = "world3d",
      .doc = "A region that splashes when feet enter it, and makes waves while they move in it.",
      .scope = Scope::placed,
      .events = {{"water", {"enter", "exit"}, "The feet of `other` crossed the region's edge."},
                 {"splash", {}, "Where they entered; `value` is their speed."},
                 {"wave", {}, "A wave began on the surface, above the feet of `other`."}},
      .body_columns = {{"radius", "units", "Of a wave."},
                       {"opacity", "1", "From 0, unseen, to 1."}},
  });
}

}  // namespace tickproof
