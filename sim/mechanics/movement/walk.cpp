#include "sim/mechanics/movement/walk.hpp"

#include <fmt/core.h>

#include "sim/mechanics/movement/stride.hpp"

namespace tickproof {
namespace {

constexpr double kFastest = 1e6;  // units/s

class Walk final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields.add("speed", speed_, "units/s", "Speed over the ground at full stick.")
        .between(0, kFastest);
    fields
        .add("acceleration", acceleration_, "units/s^2",
             "How fast that speed is gained and lost. Default: at once.")
        .above(0);
    fields
        .add("step_height", gait_.step_height, "units",
             "The tallest step climbed or followed down.")
        .between(0, 1e6);
    fields.add("max_slope", max_slope_, "deg", "The steepest slope that is a floor.")
        .between(0, 89);
    fields.add("jump_speed", jump_speed_, "units/s", "Upward speed of a jump from the ground.")
        .between(0, kFastest);
    fields.add("air_jumps", air_jumps_, "", "Further jumps before landing.").at_least(0);
    fields.add("air_jump_speed", air_jump_speed_, "units/s", "Upward speed of those.")
        .between(0, kFastest);
    fields.add("collide_with_actors", collide_with_actors_, "",
               "Whether it blocks other actors and is blocked by them.");
  }

  void start(World& world) override {
    gait_.least_floor_normal = sin_cos(max_slope_).cos;
    world.actor(actor()).walk_speed = speed_;
    world.actor(actor()).collides = collide_with_actors_;
  }

  void settle(World& world) override {
    Actor& self = world.actor(actor());
    collider_.prepare(world, self.size, actor(), Box{self.position, self.position}.grown(1));
    push_out(world, self);
    Stride stride(world, collider_, gait_, self.position);
    if (self.velocity.z() <= 0) stride.find_ground(kSkin);
    stand_on(world, stride.ground);
  }

  Refusal press(World& world, const Press& /*jump*/) override {
    Actor& self = world.actor(actor());
    const bool from_ground = self.grounded;
    if (!from_ground && air_jumps_used_ >= air_jumps_) return "no_jump_left";
    if (!from_ground) ++air_jumps_used_;
    self.velocity.z() = from_ground ? jump_speed_ : air_jump_speed_;
    self.grounded = false;
    world.emit({.kind = "jump",
                .subject = name(),
                .detail = from_ground ? "ground" : "air",
                .value = self.velocity.z(),
                .place = self.position});
    return {};
  }

  void move(World& world) override {
    if (std::exchange(moved_on_, world.tick()) == world.tick()) return;
    Actor& self = world.actor(actor());
    if (self.intent.carried) {
      stand_on(world, std::nullopt);
    } else if (!self.alive() && self.position.z() < world.kill_z()) {
      self.velocity = Vec3::Zero();
    } else {
      ride(world, self);
      walk(world, self);
      world.moved(actor());
    }
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    const Actor& self = world.actor(actor());
    if (!self.alive() || carried_) return {};
    probe_.prepare(world, self.size, kNobody, {self.position, self.position});
    const std::optional<Penetration> inside = probe_.penetration(world, self.position);
    if (!inside || inside->depth <= kSkin) return {};
    return fmt::format("{} is {:.3g} units inside {}", name(), inside->depth,
                       world.name_of(inside->obstacle));
  }

 private:
  void push_out(World& world, Actor& self) {
    constexpr int kMostPushes = 4;  // A corner takes three.
    for (int push = 0; push < kMostPushes && self.alive(); ++push) {
      const std::optional<Penetration> inside = collider_.penetration(world, self.position);
      if (!inside) return;
      if (inside->depth > kSkin + kTouching) {
        const bool is_level = inside->obstacle.kind == Obstacle::Kind::triangle;
        throw FieldError("", fmt::format("{} walks, but starts {:.4g} units inside {}{}; its "
                                         "position is the centre of its box",
                                         name(), inside->depth, is_level ? "the level's " : "",
                                         world.name_of(inside->obstacle)));
      }
      self.position += inside->depth * inside->normal;
      world.moved(actor());
    }
  }

  /// Goes where the actor underfoot has gone since the last tick.
  void ride(World& world, Actor& self) {
    if (!self.grounded || !ground_ || ground_->kind != Obstacle::Kind::actor) return;
    if (Walk* carrier = world.mechanic_of<Walk>(ground_->id)) carrier->move(world);
    const Vec3 shift = world.actor(ground_->id).position - ground_was_at_;
    if (shift == Vec3::Zero() || !world.actor(ground_->id).alive()) return;
    collider_.prepare(world, self.size, actor(),
                      Box::spanning(self.position, self.position + shift));
    collider_.ignore(ground_->id);
    const std::optional<Collision> hit = collider_.sweep(world, self.position, shift);
    self.position += (hit ? hit->fraction : 1) * shift;
  }

  [[nodiscard]] Vec2 wanted_velocity(const World& world, const Actor& self) const {
    const Vec2& stick = self.intent.move;
    Vec2 wanted = Vec2::Zero();
    if (stick != Vec2::Zero()) {
      const Vec2 forward = heading(self.yaw);
      wanted = speed_ * (stick.x() * forward + stick.y() * Vec2(-forward.y(), forward.x()));
    }
    if (!acceleration_) return wanted;
    const Vec2 change = wanted - flat(self.velocity);
    const double most = *acceleration_ * world.clock().dt();
    return change.norm() <= most ? wanted : Vec2(flat(self.velocity) + change.normalized() * most);
  }

  void walk(World& world, Actor& self) {
    const Settings& settings = world.settings();
    const bool steered = self.intent.steering != Steering::none;
    const Vec2 velocity =
        steered ? Vec2(self.intent.travel * settings.tick_rate) : wanted_velocity(world, self);
    Vec2 way = steered ? self.intent.travel : Vec2(velocity / settings.tick_rate);
    if (acceleration_ && !steered) {
      way = {settings.travel(self.velocity.x(), velocity.x()),
             settings.travel(self.velocity.y(), velocity.y())};
    }
    const bool airborne = !self.grounded || !ground_;
    if (!airborne && way == Vec2::Zero() && rests_at_ == self.position) {
      self.velocity = with_z(velocity, 0);
      return;
    }
    const double climb = airborne ? self.velocity.z() - settings.gravity / settings.tick_rate : 0;
    const double rise = airborne ? settings.travel(self.velocity.z(), climb) : 0;

    const double run = way.norm() + 1;
    const double reach = airborne ? std::abs(rise) + 1 : gait_.step_height + run;
    collider_.prepare(world, self.size, actor(),
                      Box{self.position, self.position}.grown(Vec3(run, run, reach)));
    Stride stride(world, collider_, gait_, self.position);
    if (!airborne) stride.ground = ground_;
    stride.go(way, rise);

    const Vec2 achieved = flat(stride.position - self.position) * settings.tick_rate;
    const bool stopped = stride.landed || (stride.hit_ceiling && climb > 0);
    self.velocity = with_z(stride.wall ? achieved : velocity, stopped ? 0 : climb);
    // The level never changes, so a walker that has stood still on it once will go on doing so.
    const bool rests = !airborne && way == Vec2::Zero() && stride.position == self.position &&
                       stride.ground == ground_ && ground_->kind == Obstacle::Kind::triangle;
    rests_at_ = rests ? std::optional(self.position) : std::nullopt;
    self.position = stride.position;
    stand_on(world, stride.ground);
    if (stride.landed) {
      air_jumps_used_ = 0;
      world.emit({.kind = "land", .subject = name(), .value = -climb, .place = self.position});
    }
    if (world.explaining()) explain(world, stride, velocity - achieved);
  }

  void stand_on(World& world, const std::optional<Obstacle>& ground) {
    ground_ = ground;
    carried_ = world.actor(actor()).intent.carried;
    world.actor(actor()).grounded = ground.has_value();
    if (ground && ground->kind == Obstacle::Kind::actor) {
      ground_was_at_ = world.actor(ground->id).position;
    }
  }

  void explain(World& world, const Stride& stride, const Vec2& lost) const {
    if (!stride.wall) {
      if (stride.hit_ceiling) world.explain({.subject = name(), .reason = "hit_ceiling"});
      return;
    }
    const Vec3& normal = stride.wall->normal;
    const double slope = atan2_degrees(flat(normal).norm(), normal.z());
    Decision decision{.subject = name(),
                      .other = world.name_of(stride.wall->obstacle),
                      .reason = "blocked",
                      .text = fmt::format("lost {:.4g} units/s", lost.norm())};
    if (slope < 90) {
      decision.reason = "too_steep";
      decision.margin = slope - max_slope_;
      decision.unit = "degrees";
    } else if (stride.ground) {
      decision.text += fmt::format("; no step of up to {} units leads over it", gait_.step_height);
    }
    world.explain(std::move(decision));
  }

  double speed_ = 300;
  std::optional<double> acceleration_;
  Gait gait_{.step_height = 18};
  double max_slope_ = 45;
  double jump_speed_ = 420;
  int air_jumps_ = 1;
  double air_jump_speed_ = 500;
  bool collide_with_actors_ = true;

  Collider collider_;
  mutable Collider probe_;  // The invariant's own, kept so that it need not search on each tick.
  std::optional<Obstacle> ground_;
  Vec3 ground_was_at_ = Vec3::Zero();
  std::optional<Vec3> rests_at_;
  bool carried_ = false;
  int air_jumps_used_ = 0;
  Tick moved_on_ = 0;
};

}  // namespace

MechanicType walk_type() {
  return describe<Walk>({
      .key = "walk",
      .family = "world3d",
      .doc = "Walks, slides along walls, climbs steps and slopes, jumps and falls.",
      .controls = {"move", "turn", "look"},
      .presses = {{"jump", "Sets the upward speed."}},
      .events = {{"jump", {"ground", "air"}, "A jump began; `value` is its speed."},
                 {"land", {}, "The actor landed; `value` is how fast it was falling."},
                 {"refused",
                  {"no_jump_left"},
                  "A jump in the air, with none of `air_jumps` left."}},
  });
}

}  // namespace tickproof
