#pragma once

#include "sim/mechanics/melee/attack.hpp"
#include "sim/world/world.hpp"

namespace tickproof::melee {

/// How far each actor moves on a tick, so that blades meet bodies on their way. All swings share
/// one, and it is filled only on ticks when some blade is live.
class Motions {
 public:
  /// Call before the move phase.
  void note_starts(const World& world);
  /// Call after it.
  void note_ends(const World& world);

  [[nodiscard]] const Vec3& of(ActorId id) const { return shifts_[id]; }
  /// The largest along each axis.
  [[nodiscard]] const Vec3& most() const { return most_; }

 private:
  Tick started_ = -1;
  Tick ended_ = -1;
  std::vector<Vec3> starts_, shifts_;
  Vec3 most_ = Vec3::Zero();
};

/// One attack's blade on its way along the arc, and what it has met so far.
class Swing {
 public:
  Swing(ActorId attacker, const Attack& attack, bool friendly_fire)
      : attacker_(attacker), attack_(attack), friendly_fire_(friendly_fire) {}

  [[nodiscard]] const Attack& attack() const { return attack_; }
  [[nodiscard]] bool finished() const { return progress_ == 1; }

  /// Sweeps on to `progress`, a share of the arc, and strikes what it touches for the first time.
  void sweep(World& world, double progress);

 private:
  void meet_actor(World& world, const Stroke& stroke, ActorId id, const Vec3& shift);
  void meet_solids(World& world, const Stroke& stroke);
  [[nodiscard]] Hit blow(double yaw) const;
  void explain(World& world, Obstacle other, Decision decision) const;
  void explain_miss(World& world, const Stroke& stroke, ActorId id, const Body& body) const;

  ActorId attacker_;
  Attack attack_;
  bool friendly_fire_;

  double progress_ = 0;
  std::vector<Obstacle> met_;
};

}  // namespace tickproof::melee
