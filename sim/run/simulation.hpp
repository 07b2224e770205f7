#pragma once

#include "sim/record/result.hpp"
#include "sim/run/run.hpp"
#include "sim/world/recording.hpp"

namespace tickproof {

/// A run that is stepped by hand. A copy is a fork: it shares the past and has its own future.
class Simulation {
 public:
  explicit Simulation(Scenario scenario);

  /// May go past the scenario's duration.
  void step(Tick ticks, const Progress& progress = {});
  /// Steps until a tick has the event that `trigger` (as in an input's `after`) describes, for at
  /// most `most` ticks. Returns whether it came.
  bool step_until(const Value& trigger, Tick most, const Progress& progress = {});
  /// Takes the table of an `[[input]]`, whose times count from now.
  void give(const Value& table);

  [[nodiscard]] const Scenario& scenario() const { return *scenario_; }
  /// The scenario that `run_scenario` would play to the same result.
  [[nodiscard]] Scenario as_played() const;
  [[nodiscard]] const World& world() const;

  /// Fills `result` as a run that ended now would, and returns what failed.
  std::vector<Failure> record(Result& result) const;
  /// The rows of the last tick alone.
  [[nodiscard]] Result latest() const;

 private:
  void capture();
  void advance(Tick done, Tick most, const Progress& progress);

  std::shared_ptr<const Scenario> scenario_;
  World world_;
  Recording recording_;
  std::vector<std::shared_ptr<const std::vector<Table>>> past_;
  std::vector<std::shared_ptr<const Input>> given_;  // With times that count from tick 0.
  std::optional<Failure> broken_invariant_;
  bool is_mid_tick_ = false;
};

}  // namespace tickproof
