#include "sim/world/collider.hpp"

namespace tickproof {
namespace {

// Wider means rarer searches of the level, but more triangles to sift on each tick.
const Vec3 kRememberedMargin{48, 48, 8};

enum class Search : std::uint8_t { go_on, done };

/// Whether boxes overlap by more than rounding, so not a floor and a walk along it. No branches.
inline bool meet(const Box& a, const Box& b) {
  constexpr double kRounding = 1e-9;  // units
  const auto gap = [&](int axis) {
    return std::max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]);
  };
  return std::max(gap(0), std::max(gap(1), gap(2))) < -kRounding;
}

/// No other contact can come before this one.
bool is_underfoot(const Contact& contact) {
  return contact.fraction == 0 && contact.normal.z() == 1;
}

}  // namespace

void Collider::prepare(const World& world, const Vec3& size, ActorId self, const Box& likely) {
  if (size / 2 != half_size_) remembered_ = {};
  half_size_ = size / 2;
  self_ = self;
  ignored_ = kNobody;
  gather(world, likely);
}

void Collider::gather(const World& world, const Box& region) {
  gathered_ = region;
  if (!remembered_.contains(region)) {
    remember_triangles(world.scenery().level(), region.grown(kRememberedMargin));
  }
  close_triangles_.resize(triangles_.size());
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < triangles_.size(); ++i) {
    close_triangles_[count] = i;
    count += meet(triangles_[i].reach, region) ? 1 : 0;
  }
  close_triangles_.resize(count);
  changing_.clear();
  changing_hulls_.clear();
  const Box covered = region.grown(half_size_).grown(kTouching);
  if (!world.scenery().solids().empty()) gather_solids(world.scenery(), covered);
  if (self_ != kNobody && world.actor(self_).collides && world.actor(self_).alive()) {
    gather_actors(world, covered);
  }
}

void Collider::remember_triangles(const Level& level, const Box& region) {
  remembered_ = region;
  level.triangles_in(region.grown(half_size_).grown(kTouching), ids_);
  triangles_.clear();
  triangle_hulls_.clear();
  floor_.reset();
  for (const TriangleId id : ids_) {
    triangles_.push_back({.reach = level.triangles()[id].bounds().grown(half_size_),
                          .obstacle = {Obstacle::Kind::triangle, id}});
  }
}

Collider::Nearby& Collider::add_changing(const Box& bounds, Obstacle obstacle) {
  return changing_.emplace_back(Nearby{.reach = bounds.grown(half_size_), .obstacle = obstacle});
}

void Collider::gather_solids(const Scenery& scenery, const Box& covered) {
  scenery.solids_in(covered, ids_);
  std::vector<TriangleId> faces;
  for (const SolidId id : ids_) {
    const Solid& solid = scenery.solids()[id];
    const Obstacle obstacle{Obstacle::Kind::solid, id};
    if (!solid.mesh) {
      add_changing(solid.box, obstacle);
      continue;
    }
    solid.mesh->triangles_in(covered, faces);
    for (const TriangleId face : faces) {
      const Triangle& triangle = solid.mesh->triangles()[face];
      add_changing(triangle.bounds(), obstacle).hull =
          static_cast<std::uint32_t>(changing_hulls_.size());
      changing_hulls_.emplace_back(triangle, half_size_);
    }
  }
}

void Collider::gather_actors(const World& world, const Box& covered) {
  world.actors_in(covered, ids_);
  for (const ActorId id : ids_) {
    const Actor& other = world.actor(id);
    if (id == self_ || !other.collides) continue;
    add_changing(other.box(), {Obstacle::Kind::actor, id});
  }
}

template <class Visit>
void Collider::for_hulls_in(const World& world, const Box& region, Visit visit) {
  if (!gathered_.contains(region)) gather(world, gathered_.joined(region));
  for (const std::uint32_t index : close_triangles_) {
    Nearby& near = triangles_[index];
    if (!meet(near.reach, region)) continue;
    if (near.hull == kUnbuilt) {
      near.hull = static_cast<std::uint32_t>(triangle_hulls_.size());
      triangle_hulls_.emplace_back(world.scenery().level().triangles()[near.obstacle.id],
                                   half_size_);
    }
    if (visit(triangle_hulls_[near.hull], near) == Search::done) return;
  }
  for (const Nearby& near : changing_) {
    if (near.obstacle == Obstacle{Obstacle::Kind::actor, ignored_}) continue;
    if (!meet(near.reach, region)) continue;
    if (near.hull == kUnbuilt) {
      visit(Hull(near.reach, Vec3::Zero()), near);  // A box's reach is its hull.
    } else {
      visit(changing_hulls_[near.hull], near);
    }
  }
}

/// Most sweeps downward find the floor that the last one did, so that is tried before any other.
std::optional<Collision> Collider::floor_again(const Vec3& from, const Vec3& move,
                                               const Box& region) const {
  if (!floor_ || move.x() != 0 || move.y() != 0 || !meet(floor_->reach, region))
    return std::nullopt;
  const std::optional<Contact> contact = triangle_hulls_[floor_->hull].sweep(from, move);
  if (!contact || !is_underfoot(*contact)) return std::nullopt;
  return Collision{*contact, floor_->obstacle};
}

std::optional<Collision> Collider::sweep(const World& world, const Vec3& from, const Vec3& move) {
  const Box region = Box::spanning(from, from + move);
  std::optional<Collision> first = floor_again(from, move, region);
  if (first) return first;
  for_hulls_in(world, region, [&](const Hull& hull, const Nearby& near) {
    const std::optional<Contact> contact = hull.sweep(from, move);
    if (!contact) return Search::go_on;
    if (!first || contact->fraction < first->fraction ||
        (contact->fraction == first->fraction && contact->normal.z() > first->normal.z())) {
      first = Collision{*contact, near.obstacle};
    }
    if (!is_underfoot(*first)) return Search::go_on;
    if (near.obstacle.kind == Obstacle::Kind::triangle) floor_ = near;
    return Search::done;
  });
  return first;
}

std::optional<Penetration> Collider::penetration(const World& world, const Vec3& centre) {
  std::optional<Penetration> deepest;
  for_hulls_in(world, {centre, centre}, [&](const Hull& hull, const Nearby& near) {
    const std::optional<Overlap> overlap = hull.overlap(centre);
    if (overlap && (!deepest || overlap->depth > deepest->depth)) {
      deepest = Penetration{*overlap, near.obstacle};
    }
    return Search::go_on;
  });
  return deepest;
}

std::optional<Penetration> penetration_of(const World& world, const Vec3& centre,
                                          const Vec3& size) {
  Collider collider;
  collider.prepare(world, size, kNobody, {centre, centre});
  return collider.penetration(world, centre);
}

}  // namespace tickproof
