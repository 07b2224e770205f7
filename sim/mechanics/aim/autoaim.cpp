#include "sim/mechanics/aim/autoaim.hpp"

#include "sim/geometry/sight.hpp"
#include "sim/mechanics/aim/doom.hpp"
#include "sim/mechanics/aim/explain.hpp"
#include "sim/world/world.hpp"

namespace tickproof {
namespace {

class AutoAim final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    rule_.declare(fields);
    fields.add("eye", eye_, "units", "The eye's height above the actor's centre.")
        .between(-1e6, 1e6);
    fields.add("damage", damage_, "", "Health that a hit takes.").at_least(0);
  }

  Refusal press(World& /*world*/, const Press& /*fire*/) override {
    ++shots_due_;
    return {};
  }

  void detect(World& world) override {
    for (; shots_due_ > 0; --shots_due_) fire(world);
  }

 private:
  void fire(World& world) const {
    const Actor& self = world.actor(actor());
    const aim::View view(self.position + Vec3(0, 0, eye_), self.yaw, self.pitch);
    const bool is_doom = rule_.mode == aim::Mode::doom;
    std::vector<aim::Target> foes = others_in(
        world, is_doom ? aim::Fans(view, rule_.range).bounds() : aim::Cone(rule_).bounds(view));
    std::erase_if(foes, [&](auto& other) { return self.is_ally_of(world.actor(other.id)); });
    const std::optional<aim::Lock> lock =
        is_doom ? aim::Fans(view, rule_.range).lock(foes, world.scenery())
                : six_point_lock(world, view, foes);

    Event event{.kind = "aim", .subject = name(), .detail = "no_target"};
    if (lock) {
      event.other = world.actor(lock->target->id).name;
      const auto point = static_cast<std::size_t>(lock->point);
      event.detail = is_doom ? aim::kFanNames.at(point) : aim::kPointNames.at(point);
      event.value = (lock->target->centre - view.eye).norm();
      event.place = lock->place;
    }
    world.emit(std::move(event));
    if (world.explaining()) aim::explain_lock(world, actor(), rule_, view, lock);
    shoot(world, view.eye, aim::shot_direction(view, lock));
  }

  [[nodiscard]] std::optional<aim::Lock> six_point_lock(const World& world, const aim::View& view,
                                                        std::span<const aim::Target> foes) const {
    const aim::Cone cone(rule_);
    std::vector<aim::Candidate> candidates;
    for (const aim::Target& foe : foes) aim::consider(foe, view, cone, rule_.select, candidates);
    Sight sight(world.scenery());
    sight.look_from(view.eye);
    return aim::choose(candidates, view, rule_.inset, sight);
  }

  void shoot(World& world, const Vec3& eye, const Vec3& direction) const {
    aim::ShotLine line(eye, direction, rule_.range);
    const std::vector<aim::Target> targets =
        others_in(world, Box::spanning(eye, line.end()).grown(1));
    for (const aim::Target& target : targets) line.offer(target);
    Hit hit{.attacker = actor(),
            .weapon = "autoaim",
            .damage = damage_,
            .place = line.end(),
            .direction = direction};
    if (const std::optional<RayHit> wall = world.scenery().cast(eye, line.end())) {
      if (wall->obstacle.kind != Obstacle::Kind::solid) return;
      hit.solid = wall->obstacle.id;
      hit.place = eye + wall->fraction * (line.end() - eye);
    } else if (line.target() != nullptr) {
      hit.victim = line.target()->id;
    } else {
      return;
    }
    world.strike(std::move(hit));
  }

  [[nodiscard]] std::vector<aim::Target> others_in(const World& world, const Box& region) const {
    std::vector<ActorId> ids;
    world.actors_in(region, ids);
    std::vector<aim::Target> targets;
    for (const ActorId id : ids) {
      if (id != actor()) targets.push_back(aim::as_target(world, id));
    }
    return targets;
  }

  aim::Rule rule_;
  double eye_ = 13;
  double damage_ = 10;

  int shots_due_ = 0;
};

}  // namespace

MechanicType autoaim_type() {
  std::vector<std::string> outcomes(aim::kPointNames.begin(), aim::kPointNames.end());
  outcomes.insert(outcomes.end(), aim::kFanNames.begin(), aim::kFanNames.end());
  outcomes.emplace_back("no_target");
  return describe<AutoAim>({
      .key = "autoaim",
      .family = "world3d",
      .doc = "Shoots at the first visible point of the best target in a cone, or straight ahead.",
      .controls = {"turn", "look"},
      .presses = {{"fire", "Aims and shoots, after this tick's movement."}},
      .events = {{"aim", outcomes, "What a shot locked on (`other`); `value` is its distance."}},
      .weapons = {"autoaim"},
      .exempt = {.mirroring = true},  // It tries the right of a target before the left.
  });
}

}  // namespace tickproof
