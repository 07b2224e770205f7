#pragma once

#include "sim/mechanics/pixel/ammunition.hpp"

namespace tickproof::pixel {

/// A match's crates: where they fall, what they hold, and who takes them.
class Crates {
 public:
  /// A weapon that an actor has taken, for its team.
  struct Find {
    ActorId finder;
    WeaponId weapon;
  };

  void declare(Fields& fields);

  /// Drops one, if chance has it so. Half hold health, and the rest one of `weapons`.
  bool drop(World& world, Random& random, std::span<const WeaponId> weapons);
  /// Hands each crate to the first actor in reach. Health takes effect at once.
  std::vector<Find> collect(World& world);

 private:
  struct Crate {
    std::string name;
    std::optional<WeaponId> weapon;  // Unset for health.
  };

  [[nodiscard]] ActorId finder_at(const World& world, const Vec2& place) const;
  void announce(World& world, const Crate& crate, const char* what, const std::string& subject,
                const Vec2& place) const;

  double chance_ = 0;
  double health_ = 25;
  double reach_ = 6;
  Charge charge_{.damage = 25, .radius = 30, .push = 150};

  std::vector<Crate> crates_;
};

}  // namespace tickproof::pixel
