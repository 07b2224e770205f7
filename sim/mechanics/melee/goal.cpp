#include "sim/mechanics/melee/goal.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/geometry/ray.hpp"

namespace tickproof::melee {
namespace {

constexpr double kEdge = 1e-9;  // units; rounding must not decide a touch

/// From one name, or a list of them.
std::vector<std::string> names_in(const Value& value, std::string_view key) {
  std::vector<std::string> names;
  if (value.is_null()) return names;
  for (const Value& item : value.is<Value::List>() ? value.as<Value::List>() : Value::List{value}) {
    require(item.is<std::string>(), key, "must be a name or a list of names");
    names.push_back(item.as<std::string>());
  }
  return names;
}

double distance_to_segment(const Vec3& point, const Vec3& from, const Vec3& to) {
  const Vec3 way = to - from;
  const double along = way == Vec3::Zero() ? 0 : (point - from).dot(way) / way.squaredNorm();
  return (from + std::clamp(along, 0.0, 1.0) * way - point).norm();
}

}  // namespace

void Goal::declare(Fields& fields) {
  fields.add("kind", kind_, "", "What must be done.")
      .one_of({"reach", "defeat", "collect", "survive", "unseen"})
      .required();
  fields.add("actor", actor_, "", "Who must do it: a name or a glob. For all but `defeat`.");
  fields.add("min", min_, "units", "For `reach`: the region's least corner.").is(Geometry::point);
  fields.add("max", max_, "units", "Its greatest corner.").is(Geometry::point);
  fields.add("targets", targets_, "", "For `defeat`: a name or glob, or a list of them.");
  fields.add("items", items_, "units", "For `collect`: where they lie.").is(Geometry::point);
  fields.add("radius", radius_, "units", "How near an actor's centre must pass to take one.")
      .at_least(0);
  fields.add("count", count_, "", "How many items or targets are enough. Default: all.")
      .at_least(1);
  fields.add("duration", duration_, "s", "For `survive`, and `unseen` if it ends before the level.")
      .at_least(0);
  fields.add("after", after_, "", "An objective, or a list of them, to complete first.");
  fields.add("optional", optional_, "", "Whether the level can be completed without it.");
}

void Goal::validate() const {
  // A key that the kind would ignore is a mistake too.
  const auto check = [](std::string_view key, bool given, bool needed, bool allowed = false) {
    require(given || !needed, key, "is missing, and this kind of objective needs it");
    require(!given || needed || allowed, key, "does not apply to this kind of objective");
  };
  check("actor", actor_.has_value(), kind_ != Kind::defeat);
  check("min", min_.has_value(), kind_ == Kind::reach);
  check("max", max_.has_value(), kind_ == Kind::reach);
  check("targets", !names_in(targets_, "targets").empty(), kind_ == Kind::defeat);
  check("items", !items_.empty(), kind_ == Kind::collect);
  check("count", count_.has_value(), false, kind_ == Kind::collect || kind_ == Kind::defeat);
  check("duration", duration_.has_value(), kind_ == Kind::survive, kind_ == Kind::unseen);
  require(!min_ || (min_->array() <= max_->array()).all(), "min", "must not be above max");
  names_in(after_, "after");
}

std::vector<std::string> Goal::after() const { return names_in(after_, "after"); }

void Goal::start(const World& world) {
  if (actor_) actors_ = world.actors_named(*actor_, "actor");
  std::set<ActorId> targets;
  for (const std::string& glob : names_in(targets_, "targets")) {
    for (const ActorId id : world.actors_named(glob, "targets")) {
      if (targets.insert(id).second) actors_.push_back(id);
    }
  }
  const auto all = static_cast<int>(kind_ == Kind::collect ? items_.size() : actors_.size());
  count_ = count_.value_or(all);
  require(*count_ <= all, "count", fmt::format("is more than the {} there are", all));
  for (BoxGrid::Id item = 0; item < items_.size(); ++item) {
    items_left_.put(item, {items_[item], items_[item]});
  }
}

void Goal::note_places(const World& world) {
  if (kind_ != Kind::reach && kind_ != Kind::collect) return;
  places_.clear();
  for (const ActorId id : actors_) places_.push_back(world.actor(id).position);
}

Vec3 Goal::came_from(const World& world, std::size_t index, bool swept) const {
  const Actor& actor = world.actor(actors_[index]);
  return swept && !actor.intent.carried ? places_[index] : actor.position;
}

ActorId Goal::fatal_loss(const World& world) const {
  if (kind_ == Kind::defeat) return kNobody;
  const auto is_dead = [&](ActorId id) { return !world.actor(id).alive(); };
  const auto dead = std::ranges::find_if(actors_, is_dead);
  if (dead == actors_.end()) return kNobody;
  return kind_ == Kind::survive || std::ranges::all_of(actors_, is_dead) ? *dead : kNobody;
}

Goal::Verdict Goal::judge(World& world, const std::string& name, Tick opened_on,
                          const Attention& attention) {
  if (kind_ == Kind::defeat) return judge_defeat(world);
  // The way made before it opened does not count.
  const bool swept = world.tick() > opened_on;
  if (kind_ == Kind::reach) return judge_reach(world, swept);
  if (kind_ == Kind::collect) return judge_collect(world, name, swept);
  if (kind_ == Kind::unseen) {
    for (const auto& [guard_rank, target] : attention) {
      if (std::ranges::count(actors_, target) == 0) continue;
      return {
          .status = Status::failed, .by = world.actors_by_name()[guard_rank], .reason = "noticed"};
    }
  }
  return judge_wait(world, opened_on);
}

Goal::Verdict Goal::judge_reach(const World& world, bool swept) const {
  double nearest = kInfinity;
  for (std::size_t index = 0; index < actors_.size(); ++index) {
    const Actor& actor = world.actor(actors_[index]);
    if (!actor.alive()) continue;
    const Box touching = Box{*min_, *max_}.grown(actor.size / 2);
    const Vec3 from = came_from(world, index, swept);
    if (clip_to_box(touching.grown(kEdge), from, actor.position - from)) {
      return {.status = Status::complete, .by = actors_[index]};
    }
    const Vec3 closest = actor.position.cwiseMax(touching.min).cwiseMin(touching.max);
    nearest = std::min(nearest, (closest - actor.position).norm());
  }
  return {.reason = "not_there", .margin = nearest, .unit = "units"};
}

Goal::Verdict Goal::judge_defeat(const World& world) const {
  const auto left = *count_ - std::ranges::count_if(
                                  actors_, [&](ActorId id) { return !world.actor(id).alive(); });
  if (left <= 0) return {.status = Status::complete};
  return {.reason = "targets_left", .margin = static_cast<double>(left), .unit = "actors"};
}

Goal::Verdict Goal::judge_collect(World& world, const std::string& name, bool swept) {
  std::vector<BoxGrid::Id> near;
  for (std::size_t index = 0; index < actors_.size(); ++index) {
    const Actor& actor = world.actor(actors_[index]);
    const Vec3 from = came_from(world, index, swept);
    if (!actor.alive()) continue;
    items_left_.touching(Box::spanning(from, actor.position).grown(radius_ + 1), near);
    for (const BoxGrid::Id item : near) {
      if (distance_to_segment(items_[item], from, actor.position) > radius_ + kEdge) continue;
      items_left_.put(item, {});
      world.emit({.kind = "collect",
                  .subject = name,
                  .other = actor.name,
                  .value = static_cast<double>(++taken_),
                  .place = items_[item]});
      if (taken_ == *count_) return {.status = Status::complete, .by = actors_[index]};
    }
  }
  return {.reason = "items_left", .margin = static_cast<double>(*count_ - taken_), .unit = "items"};
}

Goal::Verdict Goal::judge_wait(const World& world, Tick opened_on) const {
  if (!duration_) return {.reason = "unnoticed"};
  const Tick left = opened_on + world.clock().ticks_in(*duration_) - world.tick();
  if (left <= 0) return {.status = Status::complete};
  return {.reason = "time_left", .margin = world.clock().seconds(left), .unit = "s"};
}

}  // namespace tickproof::melee
