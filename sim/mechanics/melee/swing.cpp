#include "sim/mechanics/melee/swing.hpp"

#include <fmt/core.h>

#include "sim/base/angles.hpp"

namespace tickproof::melee {
namespace {

/// The first wall or fixture on the way to a place, which may itself lie on one.
std::optional<RayHit> wall_before(const Scenery& scenery, const Vec3& from, const Vec3& place) {
  constexpr double kNearly = 1 - 1e-6;
  return scenery.cast(from, from + kNearly * (place - from));
}

/// What the blade's axis meets first at one moment of a stroke, if that is a fixture.
std::optional<Hit> solid_on_axis(const Scenery& scenery, const Stroke& stroke, double reach,
                                 double fraction) {
  const Vec3 hilt = stroke.hilt_at(fraction);
  const Vec3 axis = with_z(reach * heading(stroke.yaw_at(fraction)), 0);
  const std::optional<RayHit> met = scenery.cast(hilt, hilt + axis);
  if (!met || met->obstacle.kind != Obstacle::Kind::solid) return std::nullopt;
  return Hit{.solid = met->obstacle.id, .place = hilt + met->fraction * axis};
}

}  // namespace

void Motions::note_starts(const World& world) {
  if (std::exchange(started_, world.tick()) == world.tick()) return;
  starts_.clear();
  for (const Actor& actor : world.actors()) starts_.push_back(actor.position);
}

void Motions::note_ends(const World& world) {
  if (std::exchange(ended_, world.tick()) == world.tick()) return;
  shifts_.assign(starts_.size(), Vec3::Zero());
  most_ = Vec3::Zero();
  for (ActorId id = 0; id < starts_.size(); ++id) {
    const Actor& actor = world.actor(id);
    if (actor.intent.carried) continue;  // It may have been placed anywhere, by no way at all.
    shifts_[id] = actor.position - starts_[id];
    most_ = most_.cwiseMax(shifts_[id].cwiseAbs());
  }
}

void Swing::sweep(World& world, double progress) {
  auto& motions = world.shared<Motions>();
  motions.note_ends(world);
  const Actor& self = world.actor(attacker_);
  const double turned = self.intent.turn / world.settings().tick_rate;
  const double arc = attack_.arc.y() - attack_.arc.x();
  const Stroke stroke{.hilt = self.position - motions.of(attacker_),
                      .shift = motions.of(attacker_),
                      .yaw = self.yaw - turned + attack_.arc.x() + progress_ * arc,
                      .turn = turned + (progress - progress_) * arc};
  progress_ = progress;

  const double span = attack_.shape().span();
  const Box swept =
      Box::spanning(stroke.hilt, self.position).grown(Vec3(span, span, attack_.blade)).grown(1);
  // Those well out of reach are of interest only to someone who asks why.
  const double wider = world.explaining() ? 3 * span : 0;
  std::vector<std::uint32_t> near;
  world.actors_in(swept.grown(motions.most()).grown(wider), near);
  for (const ActorId id : near) {
    if (id != attacker_) meet_actor(world, stroke, id, motions.of(id));
  }
  world.scenery().solids_in(swept, near);
  if (!near.empty()) meet_solids(world, stroke);
}

void Swing::meet_actor(World& world, const Stroke& stroke, ActorId id, const Vec3& shift) {
  const Obstacle other{Obstacle::Kind::actor, id};
  const Actor& victim = world.actor(id);
  if (!friendly_fire_ && victim.is_ally_of(world.actor(attacker_))) {
    if (world.explaining()) explain(world, other, {.reason = "friendly"});
    return;
  }
  if (std::ranges::count(met_, other) > 0) {
    if (world.explaining()) explain(world, other, {.reason = "already_met"});
    return;
  }
  const Body body = Body::inside(victim.size, victim.position - shift, shift);
  const std::optional<Touch> touch = first_touch(attack_.shape(), stroke, body);
  if (!touch) {
    if (world.explaining()) explain_miss(world, stroke, id, body);
    return;
  }
  // The first touch settles it, even if a wall stops it: a second try would come at a moment that
  // depends on the tick rate.
  met_.push_back(other);
  const Vec3 hilt = stroke.hilt_at(touch->fraction);
  const Vec3 place = body.centre_at(touch->fraction) + touch->offset;
  if (const std::optional<RayHit> wall = wall_before(world.scenery(), hilt, place)) {
    if (!world.explaining()) return;
    explain(world, other,
            {.reason = "blocked",
             .margin = (1 - wall->fraction) * (place - hilt).norm(),
             .unit = "units",
             .text = fmt::format("{} is in the way", world.name_of(wall->obstacle))});
    return;
  }
  Hit hit = blow(stroke.yaw_at(touch->fraction));
  hit.victim = id;
  hit.place = victim.position + touch->offset;  // On the victim as this tick leaves it.
  world.strike(std::move(hit));
  if (!world.explaining()) return;
  explain(world, other,
          {.reason = "hit",
           .margin = attack_.shape().span() + body.radius -
                     flat(body.centre_at(touch->fraction) - hilt).norm(),
           .unit = "units",
           .text = fmt::format(
               "within reach, with the blade {:.6g} degrees left of the yaw",
               turn_between(world.actor(attacker_).yaw, stroke.yaw_at(touch->fraction)))});
}

// A fixture may be any mesh, so it is met by rays along the blade's axis, a unit apart at the tip.
void Swing::meet_solids(World& world, const Stroke& stroke) {
  constexpr double kMostRays = 4096;
  constexpr int kHalvings = 40;
  const auto cast = [&](double fraction) {
    return solid_on_axis(world.scenery(), stroke, attack_.reach, fraction);
  };
  const double travel = stroke.shift.norm() + std::abs(stroke.turn) * (kPi / 180) * attack_.reach;
  const auto rays = static_cast<int>(std::clamp(std::ceil(travel), 1.0, kMostRays));
  for (int ray = 0; ray <= rays; ++ray) {
    double fraction = static_cast<double>(ray) / rays;
    std::optional<Hit> met = cast(fraction);
    if (!met || std::ranges::count(met_, Obstacle{Obstacle::Kind::solid, *met->solid}) > 0)
      continue;
    met_.push_back({Obstacle::Kind::solid, *met->solid});
    double step = 0.5 / rays;
    for (int halving = 0; ray > 0 && halving < kHalvings; ++halving, step /= 2) {
      const std::optional<Hit> earlier = cast(fraction - step);
      if (!earlier || earlier->solid != met->solid) continue;
      met = earlier;
      fraction -= step;
    }
    Hit hit = blow(stroke.yaw_at(fraction));
    hit.solid = met->solid;
    hit.place = met->place;
    world.strike(std::move(hit));
    if (world.explaining()) explain(world, met_.back(), {.reason = "hit"});
  }
}

Hit Swing::blow(double yaw) const {
  return {.attacker = attacker_,
          .weapon = "melee",
          .damage = attack_.damage,
          .direction = with_z(heading(yaw), 0),
          .knockback = attack_.knockback};
}

void Swing::explain(World& world, Obstacle other, Decision decision) const {
  decision.subject = world.actor(attacker_).name;
  decision.other = world.name_of(other);
  world.explain(std::move(decision));
}

void Swing::explain_miss(World& world, const Stroke& stroke, ActorId id, const Body& body) const {
  const Blade blade = attack_.shape();
  const Body standing{body.centre_at(1), Vec3::Zero(), body.radius, body.half_height};
  const double arc = attack_.arc.y() - attack_.arc.x();
  const Stroke rest{
      .hilt = stroke.hilt_at(1), .yaw = stroke.yaw_at(1), .turn = (1 - progress_) * arc};
  Miss miss = why_missed(blade, rest, standing);
  if (const std::optional<Touch> touch = first_touch(blade, rest, standing)) {
    miss = {"not_yet", touch->fraction * std::abs(rest.turn), "degrees"};
  } else {
    // It may lie nearer to where the arc began.
    const Stroke back{.hilt = rest.hilt, .yaw = rest.yaw_at(1), .turn = -arc};
    miss.margin = std::min(miss.margin, why_missed(blade, back, standing).margin);
    if (first_touch(blade, back, standing)) miss = {"too_late", 0, ""};
  }
  Decision decision{.reason = std::string(miss.reason), .unit = std::string(miss.unit)};
  if (!miss.unit.empty()) decision.margin = miss.margin;
  explain(world, {Obstacle::Kind::actor, id}, std::move(decision));
}

}  // namespace tickproof::melee
