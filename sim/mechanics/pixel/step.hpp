// The rule of walking over pixels. It includes nothing, so a game can call it on its own map.
#pragma once

namespace tickproof::pixel {

struct StepRule {
  int height = 16;   ///< Of the body, which is one column wide.
  int max_step = 6;  ///< The highest rise that is climbed.
  int max_drop = 6;  ///< The deepest drop that is stepped down.
};

enum class StepOutcome : unsigned char { level, climbed, descended, fell, too_steep, no_headroom };

struct Step {
  StepOutcome outcome = StepOutcome::level;
  int x = 0;  ///< The body's lowest pixel afterwards; unchanged if it is blocked.
  int y = 0;
  int headroom = 0;  ///< For `no_headroom`: the free pixels that there were.

  [[nodiscard]] constexpr bool blocked() const { return outcome >= StepOutcome::too_steep; }
};

/// One pixel of travel from (x, y), the body's lowest pixel, to the right (1) or left (-1). Y is
/// down, and `solid(x, y)` says whether a pixel is.
template <class Solid>
[[nodiscard]] constexpr Step step(const StepRule& rule, int x, int y, int direction, Solid solid) {
  const int next = x + direction;
  int feet = y;
  for (int row = y; feet - row < rule.height; --row) {
    if (!solid(next, row)) continue;
    if (y - row >= rule.max_step) {
      return {row == feet ? StepOutcome::too_steep : StepOutcome::no_headroom, x, y, feet - row};
    }
    feet = row - 1;
  }
  if (feet < y) return {StepOutcome::climbed, next, feet};
  for (int drop = 0; drop <= rule.max_drop; ++drop) {
    if (!solid(next, y + drop + 1)) continue;
    return {drop == 0 ? StepOutcome::level : StepOutcome::descended, next, y + drop};
  }
  return {StepOutcome::fell, next, y};
}

}  // namespace tickproof::pixel
