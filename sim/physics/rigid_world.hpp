#pragma once

#include "sim/physics/debris.hpp"

namespace tickproof {

/// One Bullet world, in game units, with none of Bullet's headers.
class RigidWorld {
 public:
  virtual ~RigidWorld() = default;

  /// Adds, changes or removes a fixture.
  virtual void set_solid(SolidId id, const Solid& solid) = 0;
  virtual void add_part(const PartLaunch& launch) = 0;
  /// One tick.
  virtual void step() = 0;
  /// Parts count from 0, in the order added.
  [[nodiscard]] virtual PartState state(std::size_t part) const = 0;
};

/// With that world's level, gravity and tick rate, and nothing else yet.
std::unique_ptr<RigidWorld> make_rigid_world(const World& world);

}  // namespace tickproof
