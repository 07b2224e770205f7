// Looking for what a scenario's outcomes should not depend on, and for what they do not test.
#pragma once

#include "sim/run/cases.hpp"
#include "sim/run/run.hpp"

namespace tickproof {

/// One rerun that should have changed no outcome.
struct Rerun {
  std::string kind;  ///< "tick_rate", "mirroring", "moving", "actor_order" or "fork".
  std::string name;  ///< Such as "at 30 Hz".
  std::vector<std::string> findings;
  std::vector<std::string> notes;  ///< Changes that are no fault, or why it was skipped.
  bool skipped = false;
};

/// The strictest thing that notices a change to a parameter.
enum class Catcher : std::uint8_t { nothing, golden, expectation };

/// How far a parameter can move in one direction.
struct Margin {
  Value holds_to;  ///< The farthest value tried that flips no outcome.
  Value flips_at;  ///< The nearest that does; null if none was found.
  std::string flip;
};

struct Sensitivity {
  std::string path;       ///< As for an override: "player.melee.arc.0".
  std::string parameter;  ///< Whoever has it: "melee.arc".
  std::size_t uses = 1;   ///< Actors that share it, and were nudged together.
  Value value;
  std::string unit;
  Catcher caught_by = Catcher::nothing;
  std::vector<Margin> margins;  ///< Downward and upward; for a choice, one for each other.
};

struct ScenarioAudit {
  CaseResult result;  ///< Its messages are its own failures, or why it could not be audited.
  std::vector<Rerun> reruns;
  std::vector<Sensitivity> parameters;
};

struct Coverage {
  std::string parameter;
  Catcher caught_by = Catcher::nothing;
  std::size_t scenarios = 0;  ///< Those in which it has a value.
};

struct AuditResult {
  std::vector<ScenarioAudit> scenarios;
  std::vector<Coverage> coverage;             ///< Every parameter of every mechanic in use.
  std::vector<std::string> unused_mechanics;  ///< Only for a suite.
  bool is_suite = false;

  [[nodiscard]] Status status() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Value report() const;
};

struct AuditOptions {
  std::vector<std::string> paths{"scenarios"};
  std::vector<Override> overrides;
  std::vector<double> rates;  ///< Tried as well as half and double.
  bool nudges = true;
  std::size_t workers = 0;  ///< 0 is every core.
  std::shared_ptr<const Registry> registry;
  Progress progress;
};

/// One file gets margins. A folder, or several files, get coverage.
AuditResult audit(const AuditOptions& options);

/// With margins, for a scenario that is already loaded.
ScenarioAudit audit_scenario(const Scenario& scenario, const AuditOptions& options = {});

}  // namespace tickproof
