#include "sim/mechanics/aim/explain.hpp"

#include <fmt/core.h>

#include "sim/base/text.hpp"
#include "sim/mechanics/aim/doom.hpp"

namespace tickproof::aim {
namespace {

Decision outside(Fate fate, const Rule& rule, const Vec3& local) {
  if (fate == Fate::out_of_range) {
    return {.reason = "out_of_range", .margin = local.norm() - rule.range, .unit = "units"};
  }
  const bool wide = fate == Fate::outside_width;
  const double angle =
      wide ? atan2_degrees(local.y(), local.x()) : atan2_degrees(local.z(), flat(local).norm());
  return {.reason = wide ? "outside_width" : "outside_height",
          .margin = std::abs(angle) - (wide ? rule.width : rule.height) / 2,
          .unit = "degrees"};
}

/// "hidden" or "locked", with what hides each point that was tried.
Decision visibility(const World& world, const Target& target, const View& view, double inset) {
  std::vector<std::string> notes;
  const std::optional<Lock> seen = first_visible(target, view, inset, [&](const Vec3& point) {
    const std::string_view point_name = kPointNames.at(notes.size());
    const std::optional<RayHit> hit = world.scenery().cast(view.eye, point);
    if (!hit) {
      notes.push_back(fmt::format("{} visible", point_name));
      return false;
    }
    const Vec3 at = view.eye + hit->fraction * (point - view.eye);
    notes.push_back(fmt::format("{} hidden by {} at ({:.6g}, {:.6g}, {:.6g})", point_name,
                                world.name_of(hit->obstacle), at.x(), at.y(), at.z()));
    return true;
  });
  return {.reason = seen ? "locked" : "hidden", .text = joined(notes, "; ")};
}

Decision fate_of(const World& world, const Target& target, const Rule& rule, const View& view,
                 const std::optional<Lock>& lock) {
  const Cone cone(rule);
  std::vector<Candidate> pair;
  const Fate fate = consider(target, view, cone, rule.select, pair);
  if (fate != Fate::in_cone) return outside(fate, rule, view.local(target.centre - view.eye));
  Decision decision = visibility(world, target, view, rule.inset);
  if (decision.reason == "hidden" || !lock || lock->target->id == target.id) return decision;
  consider(*lock->target, view, cone, rule.select, pair);
  return {.reason = "farther",
          .margin = pair.front().cost - pair.back().cost,
          .unit = rule.select == Select::closest ? "units" : "degrees",
          .text = "than " + world.actor(lock->target->id).name};
}

/// The best that any fan does for a target.
Decision doom_fate_of(const World& world, const Target& target, const Rule& rule, const View& view,
                      const std::optional<Lock>& lock) {
  const Fans fans(view, rule.range);
  Decision best{.reason = "outside_width", .text = "no fan crosses its box"};
  for (std::size_t fan = 0; fan < kFanNames.size(); ++fan) {
    const Crossing crossing = fans.cross(fan, target);
    const std::string in_fan = fmt::format("in the fan '{}'", kFanNames.at(fan));
    if (crossing.fate == Fate::outside_width) continue;
    if (crossing.fate == Fate::in_cone) {
      if (lock && fans.visible_slope(fan, crossing, world.scenery())) {
        if (lock->target->id == target.id) return {.reason = "locked", .text = in_fan};
        const std::string& winner = world.actor(lock->target->id).name;
        return {.reason = "farther", .text = fmt::format("{}, but {} came first", in_fan, winner)};
      }
      best = {.reason = "hidden", .text = in_fan};
    } else if (best.reason != "hidden") {
      best = crossing.fate == Fate::out_of_range
                 ? Decision{.reason = "out_of_range",
                            .margin = crossing.distance - rule.range,
                            .unit = "units"}
                 : Decision{.reason = "outside_height",
                            .margin = crossing.low - crossing.high,
                            .unit = "of slope"};
    }
  }
  return best;
}

}  // namespace

void explain_lock(World& world, ActorId shooter, const Rule& rule, const View& view,
                  const std::optional<Lock>& lock) {
  for (const ActorId id : world.actors_by_name()) {
    if (id == shooter) continue;
    Decision decision;
    if (!world.actor(id).alive()) {
      decision.reason = "dead";
    } else if (world.actor(shooter).is_ally_of(world.actor(id))) {
      decision.reason = "friendly";
    } else {
      const auto judge = rule.mode == Mode::doom ? doom_fate_of : fate_of;
      decision = judge(world, as_target(world, id), rule, view, lock);
    }
    decision.subject = world.actor(shooter).name;
    decision.other = world.actor(id).name;
    world.explain(std::move(decision));
  }
}

}  // namespace tickproof::aim
