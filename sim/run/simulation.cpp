#include "sim/run/simulation.hpp"

#include <fmt/core.h>

#include "sim/scenario/reader.hpp"

namespace tickproof {
namespace {

/// Rows move to the shared past once there are this many values, so that a fork copies few.
constexpr std::size_t kOwnCells = 4096;

void check_ticks(Tick now, Tick more) {
  if (more < 0) throw InputError(fmt::format("cannot step {} ticks; fork first to go back", more));
  if (more > limits::kTicks - now)
    throw InputError(fmt::format("that would pass the limit of {} ticks", limits::kTicks));
}

}  // namespace

Simulation::Simulation(Scenario scenario)
    : scenario_(std::make_shared<const Scenario>(std::move(scenario))),
      world_({scenario_, &scenario_->setup}),
      recording_(world_) {
  capture();
}

void Simulation::capture() {
  recording_.capture(world_);
  if (!broken_invariant_ && world_.settings().check_invariants.value_or(false))
    broken_invariant_ = broken_invariant_of(world_);
}

const World& Simulation::world() const {
  if (!is_mid_tick_) return world_;
  throw InputError(fmt::format("this simulation failed in the middle of tick {}, and cannot go on",
                               world_.tick()));
}

void Simulation::advance(Tick done, Tick most, const Progress& progress) {
  if (progress) progress(static_cast<std::size_t>(done), static_cast<std::size_t>(most));
  if (recording_.cells() >= kOwnCells) {
    const std::span<const Table> rows = recording_.tables();
    past_.push_back(std::make_shared<const std::vector<Table>>(rows.begin(), rows.end()));
    recording_.clear_rows();
  }
  is_mid_tick_ = true;
  world_.step();
  capture();
  is_mid_tick_ = false;
}

void Simulation::step(Tick ticks, const Progress& progress) {
  check_ticks(world().tick(), ticks);
  for (Tick done = 0; done < ticks; ++done) advance(done, ticks, progress);
}

bool Simulation::step_until(const Value& trigger, Tick most, const Progress& progress) {
  check_ticks(world().tick(), most);
  EventTrigger wanted;
  read_params(trigger, wanted);
  Scenario waiting = *scenario_;  // A misspelt name would wait for ever.
  waiting.setup.inputs.emplace_back().after = wanted;
  check_references(waiting);
  std::ptrdiff_t seen = 0;
  for (Tick done = 0; done < most && seen < wanted.nth; ++done) {
    advance(done, most, progress);
    seen += std::ranges::count_if(world_.events(),
                                  [&](const Event& event) { return wanted.matches(event); });
  }
  return seen >= wanted.nth;
}

void Simulation::give(const Value& table) {
  const Tick now = world().tick();
  Input input = read_input(table, *scenario_->registry);
  if (input.after || !input.table.empty())
    throw InputError(table.place, "'after' and 'table' belong in a scenario file");
  validate_params(input, table);
  world_.give(input);
  const Clock clock = world_.clock();
  input.tick = now + input.tick.value_or(clock.first_tick_after(input.at.value_or(0)));
  input.at.reset();
  if (input.until) input.until = clock.seconds(now + clock.tick_at(*input.until));
  given_.push_back(std::make_shared<const Input>(std::move(input)));
}

Scenario Simulation::as_played() const {
  Scenario played = *scenario_;
  Settings& settings = played.setup.settings;
  if (world_.tick() != settings.last_tick())
    settings.duration = settings.clock().seconds(world_.tick());
  for (const auto& input : given_) played.setup.inputs.push_back(*input);
  return played;
}

std::vector<Failure> Simulation::record(Result& result) const {
  Recording last = recording_;
  last.finish(world());
  const Scenario played = as_played();
  Judge judge(played.expectations, outline_of(played.setup));
  result.begin(provenance(played));
  const auto hand_over = [&](std::span<const Table> tables) {
    judge.write({tables, last.texts()});
    result.write({tables, last.texts()});
  };
  for (const auto& tables : past_) hand_over(*tables);
  hand_over(last.tables());
  std::vector<Failure> failures = judge.failures(world_.complaints());
  if (broken_invariant_) failures.insert(failures.begin(), *broken_invariant_);
  return failures;
}

Result Simulation::latest() const {
  Recording now(world());
  now.capture(world_);
  Result result;
  result.begin(Value::Map());
  result.write({now.tables(), now.texts()});
  return result;
}

}  // namespace tickproof
