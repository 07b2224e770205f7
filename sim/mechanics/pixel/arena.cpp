#include "sim/mechanics/pixel/arena.hpp"

#include <fmt/core.h>

namespace tickproof::pixel {
namespace {

/// From a blast towards a thing; straight up for one at its very centre.
Vec2 away_from(const Vec2& centre, const Vec2& point) {
  return point == centre ? Vec2(0, -1) : (point - centre).normalized();
}

void explain_blast(World& world, const Blast& blast, const Actor& actor, double distance) {
  const double radius = blast.charge.radius;
  world.explain({.subject = blast.source.empty() ? std::string(blast.weapon) : blast.source,
                 .other = actor.name,
                 .reason = distance < radius ? "in_blast" : "outside_blast",
                 .margin = std::abs(radius - distance),
                 .unit = "pixels",
                 .text = fmt::format("its box is {:.4g} pixels from a blast of radius {:g}",
                                     distance, radius)});
}

void blast_actors(World& world, const Blast& blast) {
  const Charge& charge = blast.charge;
  const double reach = world.explaining() ? kInfinity : charge.radius;
  for (const ActorId id : actors_near(world, Rect::around(blast.centre, reach))) {
    const Actor& actor = world.actor(id);
    const Vec2 nearest = Rect::of(actor).nearest_to(blast.centre);
    const double distance = (nearest - blast.centre).norm();
    if (world.explaining()) explain_blast(world, blast, actor, distance);
    if (distance >= charge.radius) continue;
    const double share = 1 - distance / charge.radius;
    const Vec2 away = away_from(blast.centre, middle_of(actor));
    world.strike({.attacker = blast.owner,
                  .source = blast.source,
                  .victim = id,
                  .weapon = std::string(blast.weapon),
                  .damage = charge.damage * share,
                  .place = placed(nearest),
                  .direction = placed(away)});
    if (charge.push > 0) throw_actor(world, id, away * (charge.push * share));
  }
}

bool blast_projectiles(World& world, const Blast& blast) {
  bool set_off = false;
  for (Projectile& thing : arena_of(world).projectiles) {
    if (std::abs(thing.motion.place.x() - blast.centre.x()) > blast.charge.radius) continue;
    const double distance = (thing.motion.place - blast.centre).norm();
    if (distance >= blast.charge.radius || thing.exploded) continue;
    if (thing.trigger == Projectile::Trigger::blast) {
      thing.explodes_on = world.tick();
      set_off = true;
    }
    if (thing.trigger != Projectile::Trigger::fuse) continue;
    const double speed = blast.charge.push * (1 - distance / blast.charge.radius);
    thing.motion.velocity =
        Air(world.settings())
            .capped(thing.motion.velocity + away_from(blast.centre, thing.motion.place) * speed);
    thing.resting = false;
    thing.ticks_in_pixel = 0;
  }
  return set_off;
}

}  // namespace

void Charge::declare(Fields& fields) {
  fields.add("damage", damage, "", "Health taken at the centre of the blast; none at its edge.")
      .at_least(0);
  fields.add("radius", radius, "pixels", "Of the blast and its crater.").between(0, kMostRadius);
  fields.add("push", push, "pixels/s", "Speed given at the centre; none at the edge.")
      .between(0, kMostSpeed);
}

std::int64_t Arena::paint(Tick tick, const Stencil& stencil, Pixel at, bool solid) {
  if (std::exchange(edited_on, tick) != tick) edits.clear();
  return terrain.paint(stencil, at, solid, &edits);
}

std::string Arena::next_name(std::string_view kind) {
  return fmt::format("{}#{}", kind, ++serials[kind]);
}

std::vector<ActorId> actors_near(const World& world, const Rect& region) {
  constexpr double kMargin =
      2;  // Pixels, for rounding, and for a column that sticks out of its box.
  const Box box{with_z(region.low, -kInfinity), with_z(region.high, kInfinity)};
  std::vector<ActorId> found;
  world.actors_in(box.grown(kMargin), found);
  return found;
}

void throw_actor(World& world, ActorId id, const Vec2& kick) {
  Actor& actor = world.actor(id);
  const Vec2 before = actor.grounded ? Vec2::Zero() : flat(actor.velocity);
  actor.velocity = placed(Air(world.settings()).capped(before + kick));
  actor.grounded = false;
  arena_of(world).holds[id] = {};
}

bool explode(World& world, const Blast& blast) {
  const std::int64_t removed = arena_of(world).paint(
      world.tick(), Stencil::disc(blast.charge.radius), Pixel::at(blast.centre), false);
  world.emit({.kind = "explosion",
              .subject = blast.owner == kNobody ? blast.source : world.actor(blast.owner).name,
              .other = blast.source,
              .detail = std::string(blast.weapon),
              .value = static_cast<double>(removed),
              .place = placed(blast.centre)});
  blast_actors(world, blast);
  return blast_projectiles(world, blast);
}

std::optional<Impact> first_impact(const World& world, const Vec2& from, const Vec2& way,
                                   ActorId ignored) {
  std::optional<Impact> first;
  double nearest = kInfinity;
  if (const std::optional<PixelHit> hit = arena_of(world).terrain.cast(from, way)) {
    nearest = hit->fraction;
    first = {hit->pixel.nearest_to(from + way * nearest)};
  }
  for (const ActorId id :
       actors_near(world, Rect{from, from}.swept(way * std::min(nearest, 1.0)))) {
    if (id == ignored) continue;
    const Rect box = Rect::of(world.actor(id));
    const std::optional<double> entry = box.entry(from, way);
    if (!entry || *entry >= nearest) continue;
    nearest = *entry;
    // Just inside, so that the crater's centre is a pixel of the box from either side.
    constexpr double kInset = 0x1p-20;
    first = {box.grown({-kInset, -kInset}).nearest_to(from + way * nearest), id};
  }
  return first;
}

}  // namespace tickproof::pixel
