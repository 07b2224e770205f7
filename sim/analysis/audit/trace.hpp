// What an audit keeps of one run.
#pragma once

#include <map>

#include "sim/analysis/audit/placement.hpp"
#include "sim/verify/watch.hpp"

namespace tickproof::auditing {

/// A scenario, and how it is to be run.
struct Variant {
  Scenario scenario;
  Placement placement;  ///< Where the scenario has been put. Its rows are brought back from there.
  bool forked = false;  ///< Whether the run goes on in copies of the world.
  bool checks_invariants = true;
};

struct Happening {
  Tick tick = 0;
  double damage = 0;
  double amount = 0;      ///< A hit's damage, or an event's value.
  std::size_t order = 0;  ///< Within a tick, causes come before their effects.
};

struct Trace {
  /// Events and hits, by what they say in words, such as "player jump ground".
  std::map<std::string, std::vector<Happening>> happenings;
  std::vector<std::optional<Failure>> verdicts;  ///< By expectation; empty where it holds.
  std::vector<Failure> failures;                 ///< All that would fail the run.
  std::string broken;                            ///< The first built-in invariant to break.
  /// Of each recorded column, whatever the order of the actors.
  std::map<std::string, std::string> digests;
};

/// `probe` also sees the rows.
Trace trace_of(const Variant& variant, const Progress& progress, Sink* probe = nullptr);

}  // namespace tickproof::auditing
