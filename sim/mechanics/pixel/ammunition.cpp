#include "sim/mechanics/pixel/ammunition.hpp"

namespace tickproof::pixel {
namespace {

/// The first use of anything but a tool, or null.
const Use* weapon_of_turn(std::span<const Use> uses) {
  const auto found = std::ranges::find_if(uses, [](const Use& use) { return use.allowed > 0; });
  return found == uses.end() ? nullptr : &*found;
}

/// One for each use of a tool, and one for all the shots of a weapon.
int cost_of(std::span<const Use> uses, std::string_view weapon) {
  const Use* chosen = weapon_of_turn(uses);
  if (chosen != nullptr && chosen->weapon == weapon) return 1;
  return static_cast<int>(std::ranges::count(uses, weapon, &Use::weapon));
}

}  // namespace

void Ammunition::declare(Fields& fields) {
  for (WeaponId id = 0; id < kWeapons.size(); ++id) {
    fields.add(kWeapons.at(id), counts.at(id), "", "Default: no limit.").between(0, 1e6);
  }
}

void Ammunition::replace_with(const Ammunition& other) {
  for (WeaponId id = 0; id < kWeapons.size(); ++id) {
    if (other.counts.at(id)) counts.at(id) = other.counts.at(id);
  }
}

Refusal Ammunition::forbids(std::span<const Use> uses, std::string_view input) const {
  const WeaponId id = std::ranges::find(kWeapons, input) - kWeapons.begin();
  if (id == kWeapons.size()) return {};
  if (const Use* chosen = weapon_of_turn(uses)) {
    return chosen->weapon == input && !is_used_up(uses) ? "" : "weapon_used";
  }
  const std::optional<int> count = counts.at(id);
  return count && *count <= cost_of(uses, input) ? "no_ammunition" : "";
}

void Ammunition::spend(std::span<const Use> uses) {
  for (WeaponId id = 0; id < kWeapons.size(); ++id) {
    if (std::optional<int>& count = counts.at(id)) *count -= cost_of(uses, kWeapons.at(id));
  }
}

bool is_used_up(std::span<const Use> uses) {
  const Use* chosen = weapon_of_turn(uses);
  return chosen != nullptr &&
         std::ranges::count(uses, chosen->weapon, &Use::weapon) >= chosen->allowed;
}

}  // namespace tickproof::pixel
