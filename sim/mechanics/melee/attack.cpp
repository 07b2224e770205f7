#include "sim/mechanics/melee/attack.hpp"

namespace tickproof::melee {
namespace {

constexpr double kLongest = 1e6;  // units

template <class AttackOrFollowUp>
void declare_attack(Fields& fields, AttackOrFollowUp& attack) {
  fields.add("windup", attack.windup, "s", "From the press until the blade is live.").at_least(0);
  fields.add("active", attack.active, "s", "How long the blade takes over its arc.").at_least(0);
  fields.add("recovery", attack.recovery, "s", "From then until the next attack.").at_least(0);
  fields.add("damage", attack.damage, "", "Health that a hit takes.").at_least(0);
  fields.add("reach", attack.reach, "units", "The blade's length from the actor's centre.")
      .between(0, kLongest);
  fields.add("blade", attack.blade, "units", "Half its thickness, sideways and up.")
      .between(0, kLongest);
  fields
      .add("arc", attack.arc, "deg",
           "Where the blade starts and ends, left of the yaw. [0, 0] is a thrust.")
      .between(-720, 720)
      .is(Geometry::handed_angle);
  fields.add("knockback", attack.knockback, "units", "How far a walking victim stumbles.")
      .between(0, kLongest);
}

}  // namespace

void Attack::declare(Fields& fields) { declare_attack(fields, *this); }

void FollowUp::declare(Fields& fields) { declare_attack(fields, *this); }

Attack FollowUp::after(const Attack& first) const {
  return {.windup = windup.value_or(first.windup),
          .active = active.value_or(first.active),
          .recovery = recovery.value_or(first.recovery),
          .damage = damage.value_or(first.damage),
          .reach = reach.value_or(first.reach),
          .blade = blade.value_or(first.blade),
          .arc = arc.value_or(first.arc),
          .knockback = knockback.value_or(first.knockback)};
}

}  // namespace tickproof::melee
