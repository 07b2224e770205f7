#include "sim/run/run.hpp"

#include <fmt/core.h>

#include "sim/world/recording.hpp"

namespace tickproof {

World start_of(const Scenario& scenario) {
  return World(std::shared_ptr<const Setup>(std::shared_ptr<void>(), &scenario.setup));
}

std::optional<Failure> broken_invariant_of(const World& world) {
  const std::string broken = world.broken_invariant();
  if (broken.empty()) return std::nullopt;
  return Failure{.text = fmt::format("tick {}: {}", world.tick(), broken), .tick = world.tick()};
}

Outline outline_of(const Setup& setup) {
  Outline outline{.clock = setup.settings.clock(), .last_tick = setup.settings.last_tick()};
  for (const ActorSetup& actor : setup.actors) outline.actors.push_back(actor.name);
  return outline;
}

std::vector<std::string> failure_lines(std::span<const Failure> failures) {
  std::vector<std::string> lines;
  lines.reserve(failures.size());
  for (const Failure& failure : failures) lines.push_back(failure.line());
  return lines;
}

std::vector<Failure> run_scenario(const Scenario& scenario, std::span<Sink* const> sinks,
                                  const Progress& progress) {
  if (!sinks.empty()) {
    const Value attributes = provenance(scenario);
    for (Sink* sink : sinks) sink->begin(attributes);
  }
  return play_scenario(scenario, sinks, !sinks.empty(), progress);
}

std::vector<Failure> play_scenario(const Scenario& scenario, std::span<Sink* const> sinks,
                                   bool with_final_rows, const Progress& progress) {
  constexpr Tick kTicksBetweenReports = 64;
  World world = start_of(scenario);
  Recording recording(world);
  Judge judge(scenario.expectations, outline_of(scenario.setup));
  const auto hand_over = [&] {
    const Block block{recording.tables(), recording.texts()};
    judge.write(block);
    for (Sink* sink : sinks) sink->write(block);
    recording.clear_rows();
  };

  const Tick last = world.settings().last_tick();
  const bool checks_invariants = world.settings().check_invariants.value_or(false);
  std::optional<Failure> broken;
  bool is_whole = true;
  try {
    for (;; world.step()) {
      recording.capture(world);
      if (checks_invariants && !broken) broken = broken_invariant_of(world);
      if (world.tick() == last) break;
      if (recording.cells() >= kBlockCells) hand_over();
      if (progress && world.tick() % kTicksBetweenReports == 0) {
        progress(static_cast<std::size_t>(world.tick()), static_cast<std::size_t>(last));
      }
    }
  } catch (const NotFinite& error) {
    if (!checks_invariants) throw;
    broken = {.text = error.what(), .tick = world.tick()};  // Staying finite is an invariant too.
    is_whole = false;
  }
  if (with_final_rows) recording.finish(world);
  hand_over();
  for (Sink* sink : sinks) sink->finish();
  std::vector<Failure> failures;
  if (is_whole) failures = judge.failures(world.complaints());
  if (broken) failures.insert(failures.begin(), *broken);
  return failures;
}

void refuse_overwriting(const std::filesystem::path& output, std::span<const std::string> inputs) {
  for (const std::string& input : inputs) {
    std::error_code missing;
    if (!std::filesystem::equivalent(output, input, missing)) continue;
    throw InputError(
        fmt::format("will not overwrite {}: it is an input of this run", output.string()));
  }
}

}  // namespace tickproof
