#include "sim/mechanics/builtin.hpp"

#include "sim/mechanics/aim/autoaim.hpp"
#include "sim/mechanics/fixtures/trap_plate.hpp"
#include "sim/mechanics/melee/guard.hpp"
#include "sim/mechanics/melee/melee.hpp"
#include "sim/mechanics/melee/objective.hpp"
#include "sim/mechanics/melee/reaction.hpp"
#include "sim/mechanics/melee/roll.hpp"
#include "sim/mechanics/movement/walk.hpp"
#include "sim/mechanics/pixel/family.hpp"

namespace tickproof {

// Within each phase of a tick, mechanics run in this order.
Registry builtin_mechanics() {
  Registry registry;
  registry.add(walk_type());
  registry.add(autoaim_type());
  registry.add(trap_plate_type());
  registry.add(reaction_type());
  registry.add(melee_type());
  registry.add(roll_type());
  registry.add(guard_type());
  registry.add(objective_type());
  pixel::add_family(registry);
  return registry;
}

}  // namespace tickproof
