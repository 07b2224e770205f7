#include "sim/physics/debris.hpp"

#include "sim/physics/rigid_world.hpp"
#include "sim/world/collider.hpp"

namespace tickproof {
namespace {

bool is_same_obstacle(const Solid& a, const Solid& b) {
  if (!a.present || !b.present) return a.present == b.present;
  return a.mesh == b.mesh && a.box.min == b.box.min && a.box.max == b.box.max;
}

/// Bullet would lift a part out of whatever it starts in, which is energy from nowhere. So the part
/// is made smaller, about its anchor, until it is clear.
PartShape clear_of_scenery(const World& world, PartShape part) {
  constexpr int kMostTrims = 8;
  constexpr double kLeastShare = 0.02;
  constexpr double kRoomForMargin = 0.95;  // Bullet rounds a hull off outside its corners.
  const Vec3 least = kLeastShare * part.size;
  for (int trim = 0; trim < kMostTrims && part.corners.empty(); ++trim) {
    const std::optional<Penetration> inside = penetration_of(world, part.anchor, part.size);
    if (!inside) break;
    part.size = (part.size - 2 * inside->depth * inside->normal.cwiseAbs()).cwiseMax(least);
  }
  for (Vec3& corner : part.corners) {
    const auto hit = world.scenery().level().cast(part.anchor, part.anchor + corner);
    if (!hit || (1 - hit->fraction) * corner.norm() <= kSkin) continue;
    corner *= std::max(kRoomForMargin * hit->fraction, kLeastShare);
  }
  return part;
}

}  // namespace

Debris::Debris() = default;
Debris::~Debris() = default;

Debris::Debris(const Debris& other)
    : tick_(other.tick_),
      orders_(other.orders_),
      solids_(other.solids_),
      parts_(other.parts_),
      energy_given_(other.energy_given_) {}

void Debris::catch_up(const World& world) {
  if (std::exchange(tick_, world.tick()) == world.tick() || parts_.empty()) return;
  notice_solids(world);
  give(world, {Step()});
  for (std::size_t index = 0; index < parts_.size(); ++index) parts_[index] = bullet_->state(index);
}

std::size_t Debris::add(const World& world, PartLaunch launch) {
  catch_up(world);
  if (parts_.empty()) notice_solids(world);
  launch.collider = clear_of_scenery(world, launch.shape);
  give(world, {std::move(launch)});
  energy_given_ += parts_.emplace_back(bullet_->state(parts_.size())).energy;
  return parts_.size() - 1;
}

void Debris::notice_solids(const World& world) {
  const std::vector<Solid>& now = world.scenery().solids();
  solids_.resize(now.size(), {.present = false});
  for (SolidId id = 0; id < now.size(); ++id) {
    if (is_same_obstacle(solids_[id], now[id])) continue;
    solids_[id] = now[id];
    give(world, {SolidChange{id, now[id]}});
  }
}

void Debris::give(const World& world, Order order) {
  if (!bullet_) {
    bullet_ = make_rigid_world(world);
    for (const Order& earlier : orders_) carry_out(earlier);
  }
  carry_out(order);
  const auto is_step = [](const Order& one) { return std::holds_alternative<Step>(one.what); };
  if (is_step(order) && is_step(orders_.back())) {
    ++orders_.back().times;
  } else {
    orders_.push_back(std::move(order));
  }
}

void Debris::carry_out(const Order& order) {
  if (const auto* change = std::get_if<SolidChange>(&order.what)) {
    bullet_->set_solid(change->id, change->solid);
  } else if (const auto* launch = std::get_if<PartLaunch>(&order.what)) {
    bullet_->add_part(*launch);
  } else {
    for (std::int64_t step = 0; step < order.times; ++step) bullet_->step();
  }
}

}  // namespace tickproof
