// Mechanics written in Python.
#pragma once

#include "python/bindings/convert.hpp"
#include "sim/world/world.hpp"

namespace tickproof::python {

/// The call of a Python mechanic's method that a thread is in. Python's views of the world and its
/// actors hold no pointer and look here, so one that a mechanic keeps is right after a fork too.
struct Call {
  const World* world = nullptr;
  World* changeable = nullptr;  ///< Null in a method that may only look.
  Random* random = nullptr;
  const Mechanic* mechanic = nullptr;
  const MechanicType* type = nullptr;
};

/// Throws outside a mechanic's method.
const Call& current_call();

}  // namespace tickproof::python
