#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/base/vec.hpp"

namespace tickproof {

/// An actor's position in declaration order.
using ActorId = std::uint32_t;
inline constexpr ActorId kNobody = ~ActorId{0};

/// When several mechanics steer one actor on one tick, the strongest wins.
enum class Steering : std::uint8_t { none, path, action, forced };

/// What an actor is trying to do this tick. Mechanics write it before the move phase, whose
/// mechanics carry it out, and it is cleared after each tick.
struct Intent {
  Vec2 move = Vec2::Zero();  ///< The stick: forward and left, at most 1 long.
  double turn = 0;           ///< Degrees a second.
  Steering steering = Steering::none;
  Vec2 travel = Vec2::Zero();  ///< While steered: this tick's way over the ground, in level axes.
  bool carried = false;        ///< Another mechanic places the actor: no walking or falling.

  void steer(const Vec2& way, Steering strength) {
    if (strength < steering) return;
    steering = strength;
    travel = way;
  }
};

struct Actor {
  std::string name;
  std::string team;
  std::uint32_t rank = 0;  ///< Its position in order of name, which breaks every tie.
  Vec3 position;           ///< The centre of its box.
  Vec3 size;
  Vec3 velocity;
  double yaw = 0;
  double pitch = 0;
  double health = 0;
  bool grounded = false;
  bool collides = true;              ///< With other actors.
  std::optional<double> walk_speed;  ///< Set for an actor that walks.
  Intent intent;

  [[nodiscard]] bool alive() const { return health > 0; }
  [[nodiscard]] Box box() const { return Box::around(position, size); }
  [[nodiscard]] Vec3 feet() const { return position - Vec3(0, 0, size.z() / 2); }
  /// The centre of its box in a pixel world, where `position` is in its lowest pixel.
  [[nodiscard]] Vec3 pixel_middle() const {
    return {position.x(), position.y() + 0.5 - size.y() / 2, position.z()};
  }
  /// The empty team is nobody's ally.
  [[nodiscard]] bool is_ally_of(const Actor& other) const {
    return !team.empty() && team == other.team;
  }
};

}  // namespace tickproof
