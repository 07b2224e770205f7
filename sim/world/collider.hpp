#pragma once

#include "sim/geometry/hull.hpp"
#include "sim/world/world.hpp"

namespace tickproof {

/// A walker may start this far inside things, in units, and is then pushed out.
inline constexpr double kSkin = 0.1;

struct Collision : Contact {
  Obstacle obstacle;
};

struct Penetration : Overlap {
  Obstacle obstacle;
};

/// Sweeps one moving box against the level, solids and actors. Keep it between ticks: it remembers
/// the triangles nearby, which changes no answer, except in which triangle of a level floor it
/// names.
class Collider {
 public:
  /// Call before each tick's sweeps, with where the box's centre is likely to go. The box meets
  /// other actors only if `self` is one that collides.
  void prepare(const World& world, const Vec3& size, ActorId self, const Box& likely);

  /// The first thing met. Among equals, the one most like a floor.
  std::optional<Collision> sweep(const World& world, const Vec3& from, const Vec3& move);

  /// The deepest overlap of the box at `centre`.
  std::optional<Penetration> penetration(const World& world, const Vec3& centre);

  /// Until the next `prepare`, pass through this actor.
  void ignore(std::optional<ActorId> actor) { ignored_ = actor.value_or(kNobody); }

 private:
  static constexpr std::uint32_t kUnbuilt = ~std::uint32_t{0};

  struct Nearby {
    Box reach;  // Where the centre can touch it.
    Obstacle obstacle;
    std::uint32_t hull = kUnbuilt;
  };

  void gather(const World& world, const Box& region);
  void remember_triangles(const Level& level, const Box& region);
  void gather_solids(const Scenery& scenery, const Box& covered);
  void gather_actors(const World& world, const Box& covered);
  Nearby& add_changing(const Box& bounds, Obstacle obstacle);
  [[nodiscard]] std::optional<Collision> floor_again(const Vec3& from, const Vec3& move,
                                                     const Box& region) const;
  template <class Visit>
  void for_hulls_in(const World& world, const Box& region, Visit visit);

  Vec3 half_size_ = Vec3::Zero();
  ActorId self_ = kNobody;
  ActorId ignored_ = kNobody;

  Box remembered_;  // Triangles are kept for a wide region, over many ticks.
  std::vector<Nearby> triangles_;
  std::vector<Hull> triangle_hulls_;
  std::optional<Nearby> floor_;  // The one of them that the box last stood flat on.

  Box gathered_;  // This tick's narrow region.
  std::vector<std::uint32_t> close_triangles_;
  std::vector<Nearby> changing_;
  std::vector<Hull> changing_hulls_;
  std::vector<std::uint32_t> ids_;
};

/// The deepest overlap of a box with the level and the solids.
std::optional<Penetration> penetration_of(const World& world, const Vec3& centre, const Vec3& size);

}  // namespace tickproof
