#pragma once

#include "sim/record/stream.hpp"
#include "sim/verify/expectation.hpp"

namespace tickproof {

/// An expectation that did not hold, or an input that was not carried out.
struct Failure {
  Place place;
  std::string text;
  std::optional<Tick> tick;                ///< When it went wrong, if at one moment.
  std::optional<std::size_t> expectation;  ///< Its position in the scenario.

  [[nodiscard]] std::string line() const;
};

/// Follows one expectation through the blocks of a result.
class Watch {
 public:
  virtual ~Watch() = default;
  virtual void see(const Block& block) = 0;
  /// Without its place or position.
  [[nodiscard]] virtual std::optional<Failure> failure() const = 0;
};

/// What a watch must know about the result before its rows come.
struct Outline {
  Clock clock;
  Tick last_tick = 0;
  std::vector<std::string> actors;
};

/// The ticks that an expectation's `during` covers.
Interval ticks_during(const Expectation& expected, const Clock& clock);

std::unique_ptr<Watch> watch_count(const Expectation& expected, const Outline& outline);
std::unique_ptr<Watch> watch_condition(const Expectation& expected, const Outline& outline);

/// Whether `expected` counts this event, and allows there to be one.
bool expects(const Expectation& expected, const Event& event, Tick tick, const Clock& clock);

}  // namespace tickproof
