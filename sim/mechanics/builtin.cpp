#include "sim/mechanics/builtin.hpp"

#include "sim/mechanics/aim/autoaim.hpp"
#include "sim/mechanics/cinema/credits.hpp"
#include "sim/mechanics/cinema/cutscene.hpp"
#include "sim/mechanics/effects/leaves.hpp"
#include "sim/mechanics/effects/water.hpp"
#include "sim/mechanics/fixtures/breakable_wall.hpp"
#include "sim/mechanics/fixtures/paradox_box.hpp"
#include "sim/mechanics/fixtures/trap_plate.hpp"
#include "sim/mechanics/melee/guard.hpp"
#include "sim/mechanics/melee/melee.hpp"
#include "sim/mechanics/melee/objective.hpp"
#include "sim/mechanics/melee/reaction.hpp"
#include "sim/mechanics/melee/roll.hpp"
#include "sim/mechanics/movement/circle.hpp"
#include "sim/mechanics/movement/walk.hpp"
#include "sim/mechanics/pixel/family.hpp"

namespace tickproof {

// Within each phase of a tick, mechanics run in this order.
Registry builtin_mechanics() {
  Registry registry;
  registry.add(walk_type());
  registry.add(autoaim_type());
  registry.add(circle_type());
  registry.add(water_type());
  registry.add(trap_plate_type());
  registry.add(breakable_wall_type());
  registry.add(paradox_box_type());
  registry.add(leaves_type());
  registry.add(cutscene_type());
  registry.add(credits_type());
  registry.add(reaction_type());
  registry.add(melee_type());
  registry.add(roll_type());
  registry.add(guard_type());
  registry.add(objective_type());
  pixel::add_family(registry);
  return registry;
}

}  // namespace tickproof
