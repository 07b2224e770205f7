#include "sim/base/axes.hpp"

#include "sim/base/angles.hpp"

namespace tickproof {

Axes Axes::of(std::optional<Engine> engine, double scale) {
  // Each keeps its X. Unity faces its +Z, Unreal its +X and Godot its -Z.
  if (engine == Engine::unity) {
    return {.source = {0, 2, 1}, .forward = 90, .pitch_sign = -1, .scale = scale};
  }
  if (engine == Engine::unreal) return {.sign = {1, -1, 1}, .scale = scale};
  if (engine == Engine::godot) {
    return {.source = {0, 2, 1}, .sign = {1, -1, 1}, .forward = 90, .scale = scale};
  }
  return {.scale = scale};
}

Vec3 Axes::point(const Vec3& theirs) const {
  Vec3 ours;
  // Adding 0.0 turns -0 into 0.
  for (int axis = 0; axis < 3; ++axis) ours[axis] = sign[axis] * theirs[source[axis]] * scale + 0.0;
  return ours;
}

bool Axes::mirrors() const {
  const bool swaps_two = (source[0] + 1) % 3 != source[1];
  return swaps_two != (sign.prod() < 0);
}

double Axes::yaw(double theirs) const { return wrap_degrees(forward + turn(theirs)); }

double Axes::pitch(double theirs) const { return wrap_degrees(pitch_sign * theirs) + 0.0; }

}  // namespace tickproof
