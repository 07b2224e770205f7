#include <fmt/core.h>

#include "sim/mechanics/pixel/family.hpp"
#include "sim/mechanics/pixel/weapon.hpp"

namespace tickproof::pixel {
namespace {

constexpr std::array kAngles{0.0, 45.0, 90.0, 135.0};

struct Placement : Params {
  Vec2 target = Vec2::Zero();
  double angle = 0;

  void declare(Fields& fields) override {
    fields.add("target", target, "pixels", "Its centre.").is(Geometry::point).required();
    fields.add("angle", angle, "deg", "0, 45 (rising to the right), 90 or 135.").between(0, 135);
  }
  void validate() const override {
    require(std::ranges::count(kAngles, angle) == 1, "angle", "must be 0, 45, 90 or 135");
  }
};

class Girder final : public Weapon {
 public:
  Girder() : Weapon("girder") {}

  void declare(Fields& fields) override {
    fields.add("length", length_, "pixels", "Along it.").between(1, kMostRadius);
    fields.add("thickness", thickness_, "pixels", "Across it.").between(1, kMostRadius);
    fields.add("range", range_, "pixels", "From the body's middle to the girder's centre.")
        .at_least(0);
  }

  void load(Assets& /*assets*/) override {
    auto masks = std::make_shared<std::vector<Stencil>>();
    for (const double angle : kAngles) masks->push_back(Stencil::bar(length_, thickness_, angle));
    masks_ = std::move(masks);
  }

 private:
  /// Why it may not go there, and whose fault that is.
  struct Verdict {
    Refusal refusal;
    std::string other;
  };

  [[nodiscard]] int uses_a_turn() const override { return 0; }

  Refusal use(World& world, const Press& press) override {
    const auto& placement = press.with<Placement>();
    const Stencil& mask = masks_->at(static_cast<std::size_t>(std::round(placement.angle / 45)));
    const Actor& builder = world.actor(press.actor);
    const Pixel at = Pixel::at(placement.target);
    const double distance = (placement.target - middle_of(builder)).norm();
    const Verdict verdict = distance > range_ ? Verdict{"out_of_range"} : judge(world, mask, at);
    if (world.explaining()) explain(world, builder, verdict, distance);
    if (!verdict.refusal.empty()) return verdict.refusal;
    world.emit({.kind = "girder",
                .subject = builder.name,
                .value = static_cast<double>(arena_of(world).paint(world.tick(), mask, at, true)),
                .place = placed(at.corner())});
    return {};
  }

  static Verdict judge(const World& world, const Stencil& mask, Pixel at) {
    const Arena& arena = arena_of(world);
    if (!arena.terrain.contains(at)) return {"out_of_range"};
    if (arena.terrain.overlaps(mask, at)) return {"overlaps_terrain"};
    const Rect bounds{at.corner() + mask.least.corner(), at.corner() + mask.most.centre()};
    for (const ActorId id : actors_near(world, bounds.grown({1, 1}))) {
      const Actor& actor = world.actor(id);
      const Rect box = Rect::of(actor);
      // In the air, or with a height that is not whole, the column may stick out of the box.
      const Pixel feet = feet_of(actor);
      const Pixel head{feet.x, feet.y - height_of(actor) + 1};
      if (mask.overlaps(at, box.low, box.high) || mask.overlaps(at, head.centre(), feet.centre())) {
        return {"overlaps_actor", actor.name};
      }
    }
    for (const Projectile& thing : arena.projectiles) {
      const Vec2 centre = Pixel::at(thing.motion.place).centre();
      if (bounds.nearest_to(centre) != centre) continue;
      if (mask.overlaps(at, centre, centre)) return {"overlaps_projectile", thing.name};
    }
    return {};
  }

  void explain(World& world, const Actor& builder, const Verdict& verdict, double distance) const {
    Decision decision{.subject = builder.name,
                      .other = verdict.other,
                      .reason = verdict.refusal.empty() ? "placed" : std::string(verdict.refusal),
                      .text = fmt::format("its centre is {:.4g} pixels away, and range is {:g}",
                                          distance, range_)};
    if (verdict.refusal.empty() || distance > range_) {
      decision.margin = std::abs(range_ - distance);
      decision.unit = "pixels";
    } else if (verdict.refusal == "out_of_range") {
      decision.text = "its centre is off the map";
    }
    world.explain(std::move(decision));
  }

  double length_ = 64;
  double thickness_ = 8;
  double range_ = 200;
  std::shared_ptr<const std::vector<Stencil>> masks_;  // One for each of kAngles.
};

}  // namespace

MechanicType girder_type() {
  return describe_weapon<Girder, Placement>({
      .key = "girder",
      .doc = "Adds a bar of terrain where nothing is in its way.",
      .events = {{"girder", {}, "`subject` placed a girder, which added `value` pixels."},
                 {"refused",
                  {"out_of_range", "overlaps_terrain", "overlaps_actor", "overlaps_projectile"},
                  "It may not go there."}},
  });
}

}  // namespace tickproof::pixel
