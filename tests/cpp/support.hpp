// What every test needs: playing a scenario from text, and checking a property on random inputs.
#pragma once

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "sim/scenario/scenario.hpp"
#include "sim/world/world.hpp"

namespace tickproof::test {

/// A floor whose top is at z = 0, as an entry of `level.box`.
inline constexpr const char* kFloor = "{ min = [-4096, -4096, -16], max = [4096, 4096, 0] }";

/// With the built-in mechanics. Each override is "PATH=VALUE".
Scenario scenario_from(const std::string& toml, const std::vector<std::string>& overrides = {});

World world_from(const std::string& toml, const std::vector<std::string>& overrides = {});

/// The message of the InputError that loading and starting the scenario gives, or "accepted".
std::string refusal_of(const std::string& toml, const std::vector<std::string>& overrides = {});

template <class T>
struct Timed : T {
  Tick tick = 0;
};

/// A whole run, kept for a test to look through.
struct Played {
  std::vector<std::vector<Actor>> ticks;  ///< Every actor on each tick.
  std::vector<Timed<Event>> events;
  std::vector<Timed<Hit>> hits;

  [[nodiscard]] const Actor& at(std::string_view actor, Tick tick) const;
  [[nodiscard]] const Actor& end(std::string_view actor) const { return at(actor, last_tick()); }
  [[nodiscard]] Tick last_tick() const { return std::ssize(ticks) - 1; }
  /// Events of that kind and, if given, that detail.
  [[nodiscard]] std::vector<Timed<Event>> all(std::string_view kind,
                                              std::string_view detail = "") const;
};

/// Runs to the end. Throws if a mechanic's invariant breaks on any tick.
Played play(const std::string& toml, const std::vector<std::string>& overrides = {});

/// Runs `property` on `cases` seeded random inputs, and reports the smallest that fails. It draws
/// them with `any_number` and `any_integer`, and fails with `ensure` or by throwing.
void for_random_inputs(int cases, const std::function<void()>& property);
double any_number(double least, double most);
int any_integer(int least, int most);
void ensure(bool holds, const std::string& otherwise = "the property does not hold");

}  // namespace tickproof::test

#define CHECK_NEAR(value, wanted, within) \
  BOOST_CHECK_SMALL((value) - static_cast<double>(wanted), static_cast<double>(within))

#define CHECK_CONTAINS(text, part)                                       \
  BOOST_CHECK_MESSAGE(std::string(text).find(part) != std::string::npos, \
                      "'" << (text) << "' lacks '" << (part) << "'")
