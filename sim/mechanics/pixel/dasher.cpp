#include "sim/mechanics/pixel/dasher.hpp"

namespace tickproof::pixel {

void Dasher::declare_speed(Fields& fields) {
  fields.add("speed", speed_, "pixels/s", "Along its line.").above(0).at_most(kMostSpeed);
}

void Dasher::begin(World& world, ActorId id, const Vec2& direction) {
  Actor& user = world.actor(id);
  face(user, direction);
  user.grounded = false;
  dashes_.push_back({.user = id,
                     .start = flat(user.position),
                     .direction = direction,
                     .began_on = world.tick(),
                     .swept_from = Rect::of(user)});
}

void Dasher::decide(World& world) {
  for (const Dash& dash : dashes_) world.actor(dash.user).intent.carried = true;
}

void Dasher::move(World& world) {
  for (Dash& dash : dashes_) advance(world, dash);
}

void Dasher::detect(World& world) {
  const std::optional<Blow> dealt = blow();
  if (!dealt) return;
  for (Dash& dash : dashes_) strike_along(world, dash, *dealt);
}

/// Goes by whole pixels from its start, so that the tunnel is the same at every tick rate.
void Dasher::advance(World& world, Dash& dash) const {
  Actor& user = world.actor(dash.user);
  const double due = speed_ * world.clock().seconds(world.tick() - dash.began_on + 1);
  const double goal = due >= distance() - Clock::kSlack ? distance() : due;
  const Vec2 before = flat(user.position);
  dash.swept_from = Rect::of(user);
  std::int64_t removed = 0;
  while (dash.gone < goal && dash.ending.empty()) {
    const Vec2 next_stop =
        dash.start + dash.direction * std::min(std::floor(dash.gone) + 1, distance());
    if (dash.gone == std::floor(dash.gone)) {
      if (dash.gone > 0 && !has_ground(world, user, dash.direction)) {
        dash.ending = "no_ground";
        break;
      }
      removed += cut(world, user, next_stop - flat(user.position));
    }
    step_to(world, dash, std::min(std::floor(dash.gone) + 1, goal));
  }
  if (dash.gone >= distance()) dash.ending = "done";
  dash.swept_way = flat(user.position) - before;
  user.velocity = placed(dash.direction * speed_);
  if (removed == 0) return;
  world.emit({.kind = "dig",
              .subject = user.name,
              .detail = std::string(weapon()),
              .value = static_cast<double>(removed),
              .place = placed(middle_of(user))});
}

void Dasher::step_to(World& world, Dash& dash, double gone) {
  Actor& user = world.actor(dash.user);
  const Vec2 way = dash.start + dash.direction * gone - flat(user.position);
  const Slide slid =
      slide(arena_of(world).terrain, flat(user.position), way, height_of(user), OnFloor::stop);
  user.position = placed(slid.end);
  if (slid.met_any()) {
    dash.ending = "blocked";
  } else {
    dash.gone = gone;
  }
}

void Dasher::strike_along(World& world, Dash& dash, const Blow& dealt) const {
  const int facing = facing_of(world.actor(dash.user));
  Rect box = dash.swept_from;
  (facing > 0 ? box.high : box.low).x() += facing * dealt.reach;
  const Vec2 centre = (box.low + box.high) / 2;
  for (const ActorId id : actors_near(world, box.swept(dash.swept_way))) {
    const Actor& victim = world.actor(id);
    if (id == dash.user || std::ranges::count(dash.victims, id) > 0) continue;
    const std::optional<double> entry =
        Rect::of(victim).grown(box.high - centre).entry(centre, dash.swept_way);
    if (!entry) continue;
    dash.victims.push_back(id);
    world.strike({.attacker = dash.user,
                  .victim = id,
                  .weapon = std::string(weapon()),
                  .damage = dealt.damage,
                  .place = placed(Rect::of(victim).nearest_to(centre + dash.swept_way * *entry)),
                  .direction = placed(dash.direction)});
    if (dealt.launch == Vec2::Zero()) continue;
    throw_actor(world, id, {dealt.launch.x() * facing, dealt.launch.y()});
  }
}

void Dasher::conclude(World& world) {
  std::vector<ActorId> arrived;
  for (Dash& dash : dashes_) {
    Actor& user = world.actor(dash.user);
    if (!holds(world, dash.user) || !user.alive()) dash.ending = "interrupted";
    if (dash.ending.empty()) continue;
    if (holds(world, dash.user)) user.velocity.setZero();
    let_go(world, dash.user);
    world.emit({.kind = std::string(weapon()),
                .subject = user.name,
                .detail = std::string(dash.ending),
                .value = dash.gone,
                .place = user.position});
    if (dash.ending != "interrupted") arrived.push_back(dash.user);
  }
  std::erase_if(dashes_, [](const Dash& dash) { return !dash.ending.empty(); });
  for (const ActorId user : arrived) arrive(world, user);
}

}  // namespace tickproof::pixel
