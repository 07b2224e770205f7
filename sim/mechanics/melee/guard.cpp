#include "sim/mechanics/melee/guard.hpp"

#include <fmt/core.h>

#include "sim/base/angles.hpp"
#include "sim/mechanics/melee/lookout.hpp"

namespace tickproof {
namespace {

enum class State : std::uint8_t { patrol, alert, chase, attack, search };
constexpr std::array kStateNames{"patrol", "alert", "chase", "attack", "search"};

constexpr double kClose = 1e-6;   // units; near enough to have arrived, or to be in range
constexpr double kFastest = 1e6;  // units/s

/// It perceives after a tick's movement and acts at the start of the next, as a player would.
class Guard final : public Mechanic {
 public:
  void declare(Fields& fields) override {
    fields
        .add("patrol", patrol_, "units",
             "Points [x, y] or [x, y, z] to walk round in a loop. With none it keeps its post.")
        .is(Geometry::point);
    fields.add("sight", senses_.sight, "units", "How far it sees.").between(0, limits::kCoordinate);
    fields.add("field_of_view", senses_.field_of_view, "deg", "The full angle that it sees.")
        .between(0, 360);
    fields.add("hearing", senses_.hearing, "units", "How far it hears running, through walls.")
        .between(0, limits::kCoordinate);
    fields.add("combat_range", combat_range_, "units", "It chases a target this near.").at_least(0);
    fields.add("attack_range", attack_range_, "units", "It attacks one this near.").at_least(0);
    fields.add("patrol_speed", patrol_speed_, "units/s", "On patrol.").between(0, kFastest);
    fields.add("chase_speed", chase_speed_, "units/s", "In a chase or a search.")
        .between(0, kFastest);
    fields.add("turn_speed", turn_speed_, "deg/s", "How fast it turns.").above(0);
    fields
        .add("handedness", handedness_, "",
             "Which way it turns to face straight behind: left if positive, or else right.")
        .between(-1, 1)
        .is(Geometry::handed_angle);
    fields.add("memory", memory_, "s", "How long it searches for a lost target.").at_least(0);
  }

  void validate() const override {
    for (const std::vector<double>& point : patrol_) {
      require(point.size() == 2 || point.size() == 3, "patrol",
              "must be a list of points, each [x, y] or [x, y, z]");
    }
  }

  void start(World& world) override {
    post_ = flat(world.actor(actor()).position);
    post_yaw_ = world.actor(actor()).yaw;
  }

  void input(World& world) override {
    const Actor& self = world.actor(actor());
    if (!self.alive()) return;
    if (state_ == State::patrol) {
      patrol(world);
      return;
    }
    const bool facing = face(world, flat(last_known_));
    if (state_ == State::alert) return;
    if (state_ == State::search || distance_to_target(world) > attack_range_ + kClose) {
      head_for(world, flat(last_known_), chase_speed_);
    } else if (facing && world.press({.actor = actor(), .name = "attack"}) == "unequipped") {
      world.press({.actor = actor(), .name = "equip"});
    }
  }

  void detect(World& world) override {
    if (!world.actor(actor()).alive()) return;
    if (world.explaining()) melee::explain_senses(world, actor(), senses_);
    const ActorId noticed = melee::choose_target(world, actor(), senses_, target_);
    if (noticed != kNobody) {
      last_known_ = world.actor(noticed).position;
      if (std::exchange(target_, noticed) != noticed) {
        enter(world, State::alert, noticed);
      } else if (const State next = state_for_target(world); next != state_) {
        enter(world, next, target_);
      }
    } else if (target_ != kNobody) {
      search_for(world, std::exchange(target_, kNobody));
    }
    if (state_ == State::search && world.tick() >= searches_until_) {
      enter(world, State::patrol, kNobody);
    }
    if (world.explaining()) explain(world);
  }

  void struck(World& world, Hit& hit) override {
    if (target_ != kNobody || hit.attacker == kNobody) return;
    const Actor& self = world.actor(actor());
    if (!self.alive() || self.is_ally_of(world.actor(hit.attacker))) return;
    last_known_ = world.actor(hit.attacker).position;
    search_for(world, hit.attacker);
  }

 private:
  [[nodiscard]] double distance_to_target(const World& world) const {
    return (last_known_ - world.actor(actor()).position).norm();
  }

  [[nodiscard]] State state_for_target(const World& world) const {
    const double distance = distance_to_target(world);
    if (distance <= attack_range_ + kClose) return State::attack;
    // Seeing a swing through keeps a fleeing target from flipping the state on every tick.
    if (state_ == State::attack && !world.forbids(actor(), "equip").empty()) return State::attack;
    return distance <= combat_range_ + kClose ? State::chase : State::alert;
  }

  void search_for(World& world, ActorId lost) {
    searches_until_ = world.tick() + world.clock().ticks_in(memory_);
    away_from_post_ = true;
    enter(world, State::search, lost);
  }

  void enter(World& world, State state, ActorId other) {
    state_ = state;
    Event event{.kind = "guard",
                .subject = name(),
                .detail = kStateNames.at(static_cast<std::size_t>(state)),
                .place = world.actor(actor()).position};
    if (other != kNobody) {
      event.other = world.actor(other).name;
      event.value = distance_to_target(world);
    }
    world.emit(std::move(event));
  }

  void patrol(World& world) {
    const Vec2 here = flat(world.actor(actor()).position);
    if (!patrol_.empty()) {
      follow_route(world, here);
    } else if (away_from_post_ && (post_ - here).norm() > kClose) {
      face(world, post_);
      head_for(world, post_, patrol_speed_);
    } else if (away_from_post_) {
      away_from_post_ = !turn_to(world, post_yaw_);
    }
  }

  /// What is left of a step at one point goes toward the next, so laps take as long at any rate.
  void follow_route(World& world, const Vec2& here) {
    if (!world.forbids(actor(), "move").empty()) return;
    const auto next_point = [&] { return Vec2(patrol_[next_][0], patrol_[next_][1]); };
    Vec2 reached = here;
    double step = patrol_speed_ * world.clock().dt();
    for (std::size_t legs = 0; legs < patrol_.size(); ++legs) {
      const double left = (next_point() - reached).norm();
      if (left > step + kClose) {
        reached += (next_point() - reached) * (step / left);
        break;
      }
      reached = next_point();
      step = std::max(step - left, 0.0);
      next_ = (next_ + 1) % patrol_.size();
    }
    face(world, next_point());
    world.actor(actor()).intent.steer(reached - here, Steering::path);
  }

  void head_for(World& world, const Vec2& place, double speed) const {
    if (!world.forbids(actor(), "move").empty()) return;
    Actor& self = world.actor(actor());
    const Vec2 way = place - flat(self.position);
    const double step = speed * world.clock().dt();
    self.intent.steer(way.norm() > step ? Vec2(way.normalized() * step) : way, Steering::path);
  }

  /// Whether it will be facing the place once this tick's turn is made.
  bool face(World& world, const Vec2& place) const {
    const Vec2 way = place - flat(world.actor(actor()).position);
    return way.norm() <= kClose || turn_to(world, yaw_of(way));
  }

  bool turn_to(World& world, double yaw) const {
    constexpr double kRounding = 1e-9;  // degrees
    Actor& self = world.actor(actor());
    double left = turn_between(self.yaw, yaw);
    if (left == 0) return true;
    if (!world.forbids(actor(), "turn").empty()) return false;
    if (std::abs(left) > 180 - kRounding) left = handedness_ > 0 ? 180 : -180;
    const double most = turn_speed_ * world.clock().dt();
    self.intent.turn = std::clamp(left, -most, most) * world.settings().tick_rate;
    return std::abs(left) <= most + kRounding;
  }

  void explain(World& world) const {
    if (state_ == State::patrol) return;
    Decision decision{.subject = name(),
                      .reason = kStateNames.at(static_cast<std::size_t>(state_))};
    if (state_ == State::search) {
      decision.text = fmt::format("gives up in {:.4g} s",
                                  world.clock().seconds(searches_until_ - world.tick()));
    } else {
      decision.other = world.actor(target_).name;
      decision.text = fmt::format("{:.6g} units away; it chases within {} and attacks within {}",
                                  distance_to_target(world), combat_range_, attack_range_);
    }
    world.explain(std::move(decision));
  }

  std::vector<std::vector<double>> patrol_;
  melee::Senses senses_;
  double combat_range_ = 1150;
  double attack_range_ = 80;
  double patrol_speed_ = 120;
  double chase_speed_ = 300;
  double turn_speed_ = 720;
  double handedness_ = 1;
  double memory_ = 3;

  State state_ = State::patrol;
  ActorId target_ = kNobody;
  Vec3 last_known_ = Vec3::Zero();
  Tick searches_until_ = 0;
  std::size_t next_ = 0;  // In `patrol_`.
  Vec2 post_ = Vec2::Zero();
  double post_yaw_ = 0;
  bool away_from_post_ = false;
};

}  // namespace

MechanicType guard_type() {
  return describe<Guard>({
      .key = "guard",
      .family = "melee",
      .doc = "Patrols, notices actors of other teams, chases them and, with `melee`, attacks.",
      .needs = {"walk"},
      .events = {{"guard",
                  {kStateNames.begin(), kStateNames.end()},
                  "Its state or its target (`other`) changed; `value` is the target's distance."}},
  });
}

}  // namespace tickproof
