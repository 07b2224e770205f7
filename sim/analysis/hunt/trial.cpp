#include "sim/analysis/hunt/trial.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/run/run.hpp"
#include "sim/world/deaths.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::hunting {
namespace {

bool names_a_cause_of_death(const Expectation& expected) {
  return expected.event == "death" && expected.where &&
         write_params(*expected.where).find("detail") != nullptr;
}

bool is_leaving(const World& world, const Event& event) {
  return event.kind == "death" && event.detail == death_by_leaving(world.settings().world);
}

/// The hunted expectations, judged a few ticks at a time.
class Referee {
 public:
  Referee(const Scenario& scenario, const World& world)
      : is_needed_(!scenario.expectations.empty()),
        recording_(world),
        judge_(scenario.expectations, outline_of(scenario.setup)) {}

  void see(const World& world) {
    if (is_needed_) recording_.capture(world);
  }

  std::optional<Breach> first_breach() {
    if (!is_needed_) return std::nullopt;
    judge_.write({recording_.tables(), recording_.texts()});
    recording_.clear_rows();
    std::optional<Breach> first;
    for (const Failure& failure : judge_.failures()) {
      if (!failure.tick || (first && first->tick <= *failure.tick)) continue;
      first = {.expectation = *failure.expectation, .tick = *failure.tick, .text = failure.line()};
    }
    return first;
  }

 private:
  bool is_needed_;
  Recording recording_;
  Judge judge_;
};

}  // namespace

Trial::Trial(const Scenario& scenario, std::function<void()> heartbeat)
    : scenario_(scenario), heartbeat_(std::move(heartbeat)) {
  std::ranges::copy_if(scenario.expectations, std::back_inserter(intended_deaths_),
                       names_a_cause_of_death);
  std::erase_if(scenario_.expectations, [](auto& expected) { return !expected.is_invariant(); });
  for (Input& input : scenario_.setup.inputs) input.may_refuse |= input.press.has_value();
  for (const Expectation& expected : scenario_.expectations) {
    const Settings& settings = scenario.setup.settings;
    if (ticks_during(expected, settings.clock()).least >
        static_cast<double>(settings.last_tick())) {
      throw InputError(expected.written.place_of("during"),
                       "'during' starts after the run's end, so no input could break this");
    }
  }
}

std::shared_ptr<const Setup> Trial::setup_with(const Plan& plan) const {
  auto setup = std::make_shared<Setup>(scenario_.setup);
  setup->inputs.insert(setup->inputs.end(), plan.begin(), plan.end());
  return setup;
}

std::optional<Breach> Trial::built_in_breach(const World& world) const {
  if (const std::optional<Failure> broken = broken_invariant_of(world)) {
    return Breach{.kind = Breach::Kind::invariant, .tick = world.tick(), .text = broken->text};
  }
  for (const Event& event : world.events()) {
    const auto intends = [&](const Expectation& expected) {
      return expects(expected, event, world.tick(), world.clock());
    };
    if (!is_leaving(world, event) || scenario_.hunt.may_fall) continue;
    if (std::ranges::any_of(intended_deaths_, intends)) continue;
    return Breach{.kind = Breach::Kind::fell,
                  .tick = world.tick(),
                  .text = fmt::format(
                      "tick {}: {} fell out of the world at ({:.6g}, {:.6g}, {:.6g})", world.tick(),
                      event.subject, event.place.x(), event.place.y(), event.place.z()),
                  .death = event};
  }
  return std::nullopt;
}

std::optional<Breach> Trial::play(const Plan& plan, const Observer& observe) const {
  constexpr Tick kTicksBetweenVerdicts = 64;
  World world(setup_with(plan));
  Referee referee(scenario_, world);
  const Tick last = world.settings().last_tick();
  std::optional<Breach> built_in;
  while (!built_in) {
    referee.see(world);
    if (observe) observe(world);
    built_in = built_in_breach(world);
    if (built_in || world.tick() == last) break;
    if (world.tick() % kTicksBetweenVerdicts == 0) {
      heartbeat_();
      if (std::optional<Breach> breach = referee.first_breach()) return breach;
    }
    try {
      world.step();
    } catch (const NotFinite& error) {
      built_in = {.kind = Breach::Kind::not_finite, .tick = world.tick(), .text = error.what()};
    }
  }
  const std::optional<Breach> breach = referee.first_breach();
  return breach ? breach : built_in;
}

}  // namespace tickproof::hunting
