// Making a world, and asking it things. tick.cpp steps it.
#include "sim/world/world.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

constexpr double kKillDepth = 1024;  // units under the level

double default_kill_z(const Level& level) {
  return level.bounds().empty() ? -kInfinity : level.bounds().min.z() - kKillDepth;
}

}  // namespace

World::World(std::shared_ptr<const Setup> setup)
    : setup_(std::move(setup)),
      kill_z_(setup_->kill_z.value_or(default_kill_z(*setup_->level))),
      scenery_(setup_->level) {
  add_actors();
  add_mechanics();
  for (const Input& input : setup_->inputs) script_.add(*this, {setup_, &input}, 0);
  start_mechanics();
  end_tick();
}

void World::add_actors() {
  actors_.reserve(setup_->actors.size());
  for (const ActorSetup& given : setup_->actors) {
    actors_.push_back({.name = given.name,
                       .team = given.team,
                       .position = given.position,
                       .size = given.size,
                       .velocity = given.velocity,
                       .yaw = wrap_degrees(given.yaw),
                       .pitch = given.pitch,
                       .health = given.health});
  }
  by_name_.resize(actors_.size());
  std::iota(by_name_.begin(), by_name_.end(), 0);
  std::ranges::sort(by_name_, {}, [&](ActorId id) -> auto& { return actors_[id].name; });
  for (std::uint32_t rank = 0; rank < by_name_.size(); ++rank) actors_[by_name_[rank]].rank = rank;
}

void World::add_mechanics() {
  owned_.resize(actors_.size() + 1);
  mechanics_.reserve(setup_->mechanics.size());
  for (const MechanicSetup& given : setup_->mechanics) {
    const std::size_t index = mechanics_.size();
    Mechanic& mechanic = *mechanics_.emplace_back(*given.prototype);
    mechanic.name_ = given.name;
    mechanic.actor_ = given.actor;
    mechanic.random_ = Random(settings().seed, given.name + '.' + given.type->key);
    Owned& owned = owned_[given.actor == kNobody ? actors_.size() : given.actor];
    owned.all.push_back(index);
    if (!given.type->presses.empty()) owned.with_presses.push_back(index);
    if (given.type->hooks.at(static_cast<std::size_t>(Hook::forbids))) {
      owned.with_vetoes.push_back(index);
    }
    for (std::size_t hook = 0; hook < kHooks; ++hook) {
      if (given.type->hooks.at(hook)) hooked_.at(hook).push_back(index);
    }
  }
}

void World::start_mechanics() {
  try {
    for (std::size_t index = 0; index < mechanics_.size(); ++index) enter(index).start(*this);
    for (std::size_t index = 0; index < mechanics_.size(); ++index) enter(index).settle(*this);
  } catch (const FieldError& error) {
    throw_at(*setup_->mechanics[running_].written, error);
  }
}

std::optional<ActorId> World::find_actor(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      by_name_, name, {}, [&](ActorId id) { return std::string_view(actors_[id].name); });
  if (found == by_name_.end() || actors_[*found].name != name) return std::nullopt;
  return *found;
}

ActorId World::actor_named(std::string_view name, std::string_view key) const {
  if (const std::optional<ActorId> id = find_actor(name)) return *id;
  std::vector<std::string> names;
  names.reserve(actors_.size());
  for (const Actor& actor : actors_) names.push_back(actor.name);
  throw FieldError(key,
                   fmt::format("names '{}', which is no actor{}", name, suggestion(name, names)));
}

std::vector<ActorId> World::actors_named(std::string_view glob, std::string_view key) const {
  std::vector<ActorId> found;
  if (!find_actor(glob)) {
    std::ranges::copy_if(by_name_, std::back_inserter(found),
                         [&](ActorId id) { return matches_glob(glob, actors_[id].name); });
  }
  if (found.empty()) found.push_back(actor_named(glob, key));
  return found;
}

void World::index_actor(ActorId id) const {
  const Actor& actor = actors_[id];
  const bool is_pixel = settings().world == WorldKind::pixel;
  actor_grid_.put(actor.rank,
                  is_pixel ? Box::around(actor.pixel_middle(), actor.size) : actor.box());
}

void World::moved(ActorId id) {
  if (!actor_grid_stale_) index_actor(id);
}

void World::actors_in(const Box& region, std::vector<ActorId>& found) const {
  if (actor_grid_stale_) {
    for (const ActorId id : by_name_) index_actor(id);
    actor_grid_stale_ = false;
  }
  actor_grid_.touching(region, found);
  for (ActorId& entry : found) entry = by_name_[entry];
  std::erase_if(found, [&](ActorId id) { return !actors_[id].alive(); });
}

SolidId World::add_solid(Solid solid) {
  const SolidId id = scenery_.add(std::move(solid));
  solid_owners_.resize(id + 1, running_);
  return id;
}

std::string World::name_of(const Obstacle& obstacle) const {
  if (obstacle.kind == Obstacle::Kind::actor) return actors_[obstacle.id].name;
  if (obstacle.kind == Obstacle::Kind::solid) return scenery_.solids()[obstacle.id].name;
  return fmt::format("triangle {}", obstacle.id);
}

const std::string& World::attacker_of(const Hit& hit) const {
  return hit.attacker == kNobody ? hit.source : actors_[hit.attacker].name;
}

void World::give(Input input) {
  script_.add(*this, std::make_shared<const Input>(std::move(input)), tick_);
}

void World::explain(Decision decision) {
  if (!explaining_) return;
  decision.mechanic = setup_->mechanics[running_].type->key;
  decisions_.push_back(std::move(decision));
}

std::string World::broken_invariant() const {
  for (const Cloned<Mechanic>& mechanic : mechanics_) {
    if (std::string broken = mechanic->broken_invariant(*this); !broken.empty()) return broken;
  }
  return {};
}

}  // namespace tickproof
