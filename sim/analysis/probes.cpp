#include "sim/analysis/probes.hpp"

#include <fmt/core.h>

#include "sim/geometry/ray.hpp"

namespace tickproof {

std::optional<RayAnswer> probe_ray(const World& world, const Vec3& from, const Vec3& to,
                                   bool with_actors, ActorId ignored) {
  if (world.settings().world != WorldKind::three_d)
    throw InputError("rays are cast only in a 3D world");
  std::optional<RayHit> first = world.scenery().cast(from, to);
  for (const ActorId id : world.actors_by_name()) {
    if (!with_actors || id == ignored || !world.actor(id).alive()) continue;
    const std::optional<Span> inside = clip_to_box(world.actor(id).box(), from, to - from);
    if (!inside || (first && first->fraction <= inside->enter)) continue;
    first = {.fraction = inside->enter, .obstacle = {.kind = Obstacle::Kind::actor, .id = id}};
  }
  if (!first) return std::nullopt;
  return RayAnswer{.name = world.name_of(first->obstacle),
                   .kind = first->obstacle.kind,
                   .place = from + first->fraction * (to - from),
                   .distance = first->fraction * (to - from).norm()};
}

AimAnswer probe_aim(World world, ActorId shooter, const std::optional<Vec2>& look) {
  const std::vector<MechanicSetup>& used = world.setup().mechanics;
  const auto found = std::ranges::find_if(used, [&](const MechanicSetup& one) {
    return one.actor == shooter && one.type->key == "autoaim";
  });
  Actor& actor = world.actor(shooter);
  if (found == used.end()) throw InputError(fmt::format("{} has no [actor.autoaim]", actor.name));
  if (look) {
    if (std::abs(look->y()) > 90) throw InputError("'look' must have a pitch from -90 to 90");
    actor.yaw = wrap_degrees(look->x());
    actor.pitch = look->y();
  }
  // The mechanic itself fires, in this copy of the world, so the rule is not written twice.
  Cloned<Mechanic> mechanic = world.mechanics()[static_cast<std::size_t>(found - used.begin())];
  world.set_explaining(true);
  mechanic->press(world, {.actor = shooter, .name = "fire"});
  mechanic->detect(world);
  return {.aim = world.events().back(), .reasons = world.decisions()};
}

}  // namespace tickproof
