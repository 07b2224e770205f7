#pragma once

#include "sim/analysis/hunt/drivers.hpp"
#include "sim/base/progress.hpp"
#include "sim/world/world.hpp"

namespace tickproof::hunting {

/// Something that must always hold, and did not.
struct Breach {
  enum class Kind : std::uint8_t { expectation, invariant, fell, not_finite };

  Kind kind = Kind::expectation;
  std::size_t expectation = 0;  ///< Its position among those hunted.
  Tick tick = 0;
  std::string text;
  Event death;  ///< Of whoever fell.

  [[nodiscard]] bool is_like(const Breach& other) const {
    return kind == other.kind && expectation == other.expectation;
  }
};

/// Plays a scenario with further inputs, as far as the first breach. Safe from any thread.
class Trial {
 public:
  using Observer = std::function<void(const World&)>;

  /// `heartbeat` is called now and then, so that it can stop the work.
  Trial(const Scenario& scenario, std::function<void()> heartbeat);

  /// `observe` sees each tick, and perhaps a few after the breach.
  [[nodiscard]] std::optional<Breach> play(const Plan& plan, const Observer& observe = {}) const;

  /// The scenario with only what is hunted expected of it, and with every input free to be refused.
  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] std::shared_ptr<const Setup> setup_with(const Plan& plan) const;

 private:
  [[nodiscard]] std::optional<Breach> built_in_breach(const World& world) const;

  Scenario scenario_;
  std::vector<Expectation> intended_deaths_;
  std::function<void()> heartbeat_;
};

}  // namespace tickproof::hunting
