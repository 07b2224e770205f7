#pragma once

#include <string>

#include "sim/base/clock.hpp"
#include "sim/geometry/scenery.hpp"
#include "sim/world/actor.hpp"

namespace tickproof {

/// A row of /events. Its kind must be declared in its mechanic's type.
struct Event {
  std::string kind;
  std::string subject;
  std::string other;
  std::string detail;  ///< The state or reason.
  double value = 0;
  Vec3 place = Vec3::Zero();
};

/// A blow or shot on an actor, which becomes a row of /hits, or else on a solid fixture.
struct Hit {
  ActorId attacker = kNobody;
  std::string source;  ///< Logged as the attacker when that is nobody, as for a trap.
  ActorId victim = kNobody;
  std::optional<SolidId> solid;
  std::string weapon;
  double damage = 0;
  Vec3 place = Vec3::Zero();
  Vec3 direction = Vec3::Zero();  ///< Of the blow: a unit vector, or zero.
  double knockback = 0;
  std::string sector;
};

/// Why something did or did not happen, for `explain`.
struct Decision {
  std::string mechanic;
  std::string subject;
  std::string other;
  std::string reason;
  std::optional<double> margin;  ///< By how much, in `unit`.
  std::string unit;
  std::string text;
};

}  // namespace tickproof
