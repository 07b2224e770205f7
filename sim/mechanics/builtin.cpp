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
  std::vector<MechanicType> types;
  for (const auto make :
       {walk_type, autoaim_type, circle_type, water_type, trap_plate_type, breakable_wall_type,
        paradox_box_type, leaves_type, cutscene_type, credits_type, reaction_type, melee_type,
        roll_type, guard_type, objective_type}) {
    types.push_back(make());
  }
  pixel::add_family(types);
  Registry registry;
  for (MechanicType& type : types) {
    type.lists_everything = true;
    registry.add(std::move(type));
  }
  return registry;
}

}  // namespace tickproof
