// From an engine's axes, handedness and angles to tickproof's: right-handed, Z up, yaw 0 along +X.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "sim/base/vec.hpp"

namespace tickproof {

enum class Engine : std::uint8_t { unity, unreal, godot };

struct Axes {
  std::array<int, 3> source{0, 1, 2};  ///< Which of their axes gives our x, y and z.
  Vec3 sign{1, 1, 1};
  double forward = 0;     ///< Our yaw where theirs is 0.
  double pitch_sign = 1;  ///< -1 where their pitch grows downward.
  double scale = 1;       ///< Our units in one of theirs.

  /// With no engine, only the scale changes.
  static Axes of(std::optional<Engine> engine, double scale = 1);
  /// Right-handed with Y up, as glTF is.
  static Axes y_up(double scale = 1) { return of(Engine::godot, scale); }

  [[nodiscard]] Vec3 point(const Vec3& theirs) const;
  /// Whether they are left-handed.
  [[nodiscard]] bool mirrors() const;
  /// An angle or a turn rate about the upward axis, as counter-clockwise seen from above.
  [[nodiscard]] double turn(double theirs) const { return mirrors() ? 0.0 - theirs : theirs; }
  [[nodiscard]] double yaw(double theirs) const;
  [[nodiscard]] double pitch(double theirs) const;
};

}  // namespace tickproof
