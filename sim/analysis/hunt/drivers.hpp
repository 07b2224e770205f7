// Who a hunt drives, and the random inputs that it gives them.
#pragma once

#include "sim/scenario/scenario.hpp"

namespace tickproof::hunting {

/// Inputs added to a scenario. Each names one actor and a tick; none has an `until`.
using Plan = std::vector<Input>;

struct Driver {
  ActorId actor = kNobody;
  bool moves = false;
  bool turns = false;
  bool looks = false;
  std::vector<const PressType*> presses;
};

/// In order of name. Throws an InputError if `[hunt]` names nothing, or nobody can be driven.
std::vector<Driver> drivers_of(const Scenario& scenario);

/// Random inputs from one tick until the next leg's. A few of these stand for a whole plan.
struct Leg {
  Tick first = 1;
  std::int64_t seed = 0;
};

/// By actor, then by tick. Cutting a leg short leaves its earlier inputs as they were.
Plan plan_of(const Scenario& scenario, std::span<const Driver> drivers, std::span<const Leg> legs);

}  // namespace tickproof::hunting
