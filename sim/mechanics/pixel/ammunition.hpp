// What a match counts: each team's weapons, and what the current turn has used.
#pragma once

#include "sim/mechanics/pixel/arena.hpp"

namespace tickproof::pixel {

/// Every weapon. Crates draw from them in this order, so add a new one at the end.
inline constexpr std::array<std::string_view, 10> kWeapons{
    "shotgun", "grenade",    "dynamite", "airstrike", "shovel",
    "girder",  "fire_punch", "kamikaze", "mine",      "rope"};

/// A position in kWeapons.
using WeaponId = std::size_t;

struct Ammunition : Params {
  std::array<std::optional<int>, kWeapons.size()> counts;  ///< Unset for no limit.

  void declare(Fields& fields) override;

  /// Takes the counts that `other` has.
  void replace_with(const Ammunition& other);
  /// Why a turn that has made `uses` so far cannot go on to this input, if it is a weapon's press.
  [[nodiscard]] Refusal forbids(std::span<const Use> uses, std::string_view input) const;
  /// Pays for a turn.
  void spend(std::span<const Use> uses);
};

/// Whether the turn's one weapon has had all its uses.
bool is_used_up(std::span<const Use> uses);

}  // namespace tickproof::pixel
