// How a point flies, bounces and rolls among pixels. Pure functions of the terrain.
#pragma once

#include "sim/geometry/terrain.hpp"
#include "sim/world/setup.hpp"

namespace tickproof::pixel {

struct Motion {
  Vec2 place = Vec2::Zero();
  Vec2 velocity = Vec2::Zero();
};

/// What acts on a thing in the air.
struct Air {
  /// Gravity, that share of the wind, and the world's `max_speed`.
  explicit Air(const Settings& settings, double wind_share = 0);
  /// Gravity and all of the wind, with no limit on speed.
  static Air for_bombs(const Settings& settings);

  /// A straight piece of a flight, and the velocity at its end.
  struct Chord {
    Vec2 way, velocity;
  };
  [[nodiscard]] Chord chord(const Vec2& velocity, double seconds) const;
  [[nodiscard]] Vec2 capped(const Vec2& velocity) const;

  Vec2 acceleration;
  double max_speed;
  Integrator integrator;
  int chords_a_tick;  ///< Enough that a low tick rate does not cut the corner of an arc.
  double chord_seconds;
};

struct Material {
  double bounce = 0;      ///< The share of its speed into a surface that comes back.
  double friction = 0.8;  ///< Slows it while it rolls, as a share of the force on the surface.
};

struct Bounce {
  Vec2 place, normal;
  double speed = 0;  ///< Into the surface.
};

/// The outward normal of the terrain around a hit, smoothed over a few pixels.
Vec2 surface_normal(const Terrain& terrain, const PixelHit& hit);

/// Flies one chord's time, and returns the first bounce in it. Contact never adds energy.
std::optional<Bounce> fly(const Terrain& terrain, const Air& air, const Material& material,
                          Motion& motion);

/// Slows `motion` until it has no more energy than at `start`. False if no speed is low enough.
bool limit_energy(const Motion& start, const Vec2& acceleration, Motion& motion);

}  // namespace tickproof::pixel
