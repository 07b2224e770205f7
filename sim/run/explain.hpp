#pragma once

#include "sim/base/progress.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {

/// All that was decided on one tick, and what came of it.
struct Explanation {
  Tick tick = 0;
  double time = 0;  ///< Seconds.
  std::vector<Decision> decisions;
  std::vector<std::string> happened;  ///< The tick's events and hits.
  std::vector<Tick> nearest;          ///< For a quiet tick: the nearest with an event or a hit.

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Value report() const;
};

/// Runs to `tick`, and asks for reasons on that tick alone. Keeps what concerns a name that matches
/// the glob `about`. Throws an InputError for a tick outside the run, or a glob that fits no name.
Explanation explain_tick(const Scenario& scenario, Tick tick, const std::string& about = "*",
                         const Progress& progress = {});

}  // namespace tickproof
