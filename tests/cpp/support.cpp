#include "tests/cpp/support.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <set>
#include <sstream>

#include "sim/mechanics/builtin.hpp"

namespace tickproof::test {

Scenario scenario_from(const std::string& toml, const std::vector<std::string>& overrides) {
  static const auto registry = std::make_shared<const Registry>(builtin_mechanics());
  std::vector<Override> parsed;
  parsed.reserve(overrides.size());
  for (const std::string& assignment : overrides) parsed.push_back(Override::parse(assignment));
  return parse_scenario(toml, "test.toml", registry, parsed);
}

World world_from(const std::string& toml, const std::vector<std::string>& overrides) {
  return World(std::make_shared<const Setup>(scenario_from(toml, overrides).setup));
}

std::string refusal_of(const std::string& toml, const std::vector<std::string>& overrides) {
  try {
    world_from(toml, overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

const Actor& Played::at(std::string_view actor, Tick tick) const {
  for (const Actor& one : ticks.at(static_cast<std::size_t>(tick))) {
    if (one.name == actor) return one;
  }
  throw std::invalid_argument(fmt::format("no actor is named {}", actor));
}

std::vector<Timed<Event>> Played::all(std::string_view kind, std::string_view detail) const {
  std::vector<Timed<Event>> found;
  for (const Timed<Event>& event : events) {
    if (event.kind == kind && (detail.empty() || event.detail == detail)) found.push_back(event);
  }
  return found;
}

/// An event that its mechanic does not list could not be expected by any scenario.
static void require_declared(const std::vector<Timed<Event>>& events, const Scenario& scenario) {
  std::set<std::pair<std::string, std::string>> seen;
  for (const Event& event : events) {
    if (event.detail.empty() || !seen.emplace(event.kind, event.detail).second) continue;
    const auto details = scenario.registry->details_of(event.kind, scenario.setup);
    if (details && std::ranges::count(*details, event.detail) > 0) continue;
    throw std::runtime_error(fmt::format("'{}' lists no detail '{}'", event.kind, event.detail));
  }
}

Played play(const std::string& toml, const std::vector<std::string>& overrides) {
  const Scenario scenario = scenario_from(toml, overrides);
  World world(std::make_shared<const Setup>(scenario.setup));
  Played played;
  for (;; world.step()) {
    played.ticks.push_back(world.actors());
    for (const Event& event : world.events()) played.events.push_back({event, world.tick()});
    for (const Hit& hit : world.hits()) played.hits.push_back({hit, world.tick()});
    if (const std::string broken = world.broken_invariant(); !broken.empty()) {
      throw std::runtime_error(fmt::format("tick {}: {}\n{}", world.tick(), broken, toml));
    }
    if (world.tick() == world.settings().last_tick()) break;
  }
  require_declared(played.events, scenario);
  return played;
}

void for_random_inputs(int cases, const std::function<void()>& property) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata(), params, silent);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  BOOST_CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

int any_integer(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

double any_number(double least, double most) {
  constexpr int kSteps = 1 << 20;
  return least + (most - least) * any_integer(0, kSteps) / kSteps;
}

void ensure(bool holds, const std::string& otherwise) {
  if (!holds) RC_FAIL(otherwise);
}

}  // namespace tickproof::test
