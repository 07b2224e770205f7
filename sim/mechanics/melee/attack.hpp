#pragma once

#include <optional>

#include "sim/base/fields.hpp"
#include "sim/mechanics/melee/blade.hpp"

namespace tickproof::melee {

/// One swing or thrust.
struct Attack {
  double windup = 0.3;
  double active = 0.2;
  double recovery = 0.4;
  double damage = 20;
  double reach = 80;
  double blade = 5;
  Vec2 arc{60, -60};
  double knockback = 64;

  void declare(Fields& fields);
  [[nodiscard]] Blade shape() const { return {.reach = reach, .half_thickness = blade}; }
};

/// An entry of `combo`: what it leaves out is as in the first attack.
struct FollowUp : Params {
  std::optional<double> windup, active, recovery, damage, reach, blade;
  std::optional<Vec2> arc;
  std::optional<double> knockback;

  void declare(Fields& fields) override;
  [[nodiscard]] Attack after(const Attack& first) const;
};

}  // namespace tickproof::melee
