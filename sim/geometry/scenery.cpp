#include "sim/geometry/scenery.hpp"

#include "sim/geometry/ray.hpp"

namespace tickproof {
namespace {

std::optional<double> touch(const Solid& solid, const Vec3& from, const Vec3& to) {
  if (solid.mesh) {
    const std::optional<TriangleHit> hit = solid.mesh->cast(from, to);
    return hit ? std::optional(hit->fraction) : std::nullopt;
  }
  const std::optional<Span> span = clip_to_box(solid.box, from, to - from);
  return span ? std::optional(span->enter) : std::nullopt;
}

}  // namespace

SolidId Scenery::add(Solid solid) {
  const auto id = static_cast<SolidId>(solids_.size());
  solids_.emplace_back();
  replace(id, std::move(solid));
  return id;
}

void Scenery::replace(SolidId id, Solid solid) {
  solids_[id] = std::move(solid);
  set_present(id, solids_[id].present);
}

void Scenery::set_present(SolidId id, bool present) {
  solids_[id].present = present;
  grid_.put(id, present ? solids_[id].box : Box());
}

void Scenery::solids_in(const Box& region, std::vector<SolidId>& found) const {
  grid_.touching(region, found);
}

std::optional<RayHit> Scenery::cast_at_solids(const Vec3& from, const Vec3& to) const {
  if (solids_.empty()) return std::nullopt;
  std::vector<SolidId> near;
  solids_in(Box::spanning(from, to), near);
  std::optional<RayHit> first;
  for (const SolidId id : near) {
    const std::optional<double> fraction = touch(solids_[id], from, to);
    if (fraction && (!first || *fraction < first->fraction)) {
      first = {.fraction = *fraction, .obstacle = {Obstacle::Kind::solid, id}};
    }
  }
  return first;
}

std::optional<RayHit> Scenery::cast(const Vec3& from, const Vec3& to) const {
  constexpr double kTie = 1e-12;  // The two tests round differently on a shared face.
  const std::optional<RayHit> solid = cast_at_solids(from, to);
  const std::optional<TriangleHit> wall = level_->cast(from, to);
  if (!wall || (solid && solid->fraction <= wall->fraction + kTie)) return solid;
  return RayHit{.fraction = wall->fraction, .obstacle = {Obstacle::Kind::triangle, wall->triangle}};
}

bool Scenery::blocks(const Vec3& from, const Vec3& to) const {
  return level_->blocks(from, to) || cast_at_solids(from, to).has_value();
}

}  // namespace tickproof
