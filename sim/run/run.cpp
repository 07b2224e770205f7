#include "sim/run/run.hpp"

#include <fmt/core.h>

#include "sim/world/recording.hpp"

namespace tickproof {

Outline outline_of(const Setup& setup) {
  Outline outline{.clock = setup.settings.clock(), .last_tick = setup.settings.last_tick()};
  for (const ActorSetup& actor : setup.actors) outline.actors.push_back(actor.name);
  return outline;
}

std::vector<Failure> run_scenario(const Scenario& scenario, std::span<Sink* const> sinks,
                                  const Progress& progress) {
  constexpr Tick kTicksBetweenReports = 64;
  // The world does not outlive this call, so it may borrow the setup.
  World world(std::shared_ptr<const Setup>(std::shared_ptr<void>(), &scenario.setup));
  Recording recording(world);
  Judge judge(scenario.expectations, outline_of(scenario.setup));
  if (!sinks.empty()) {
    const Value attributes = provenance(scenario);
    for (Sink* sink : sinks) sink->begin(attributes);
  }
  const auto hand_over = [&] {
    const Block block{recording.tables(), recording.texts()};
    judge.write(block);
    for (Sink* sink : sinks) sink->write(block);
    recording.clear_rows();
  };

  const Tick last = world.settings().last_tick();
  recording.capture(world);
  while (world.tick() < last) {
    if (recording.cells() >= kBlockCells) hand_over();
    if (progress && world.tick() % kTicksBetweenReports == 0) {
      progress(static_cast<std::size_t>(world.tick()), static_cast<std::size_t>(last));
    }
    world.step();
    recording.capture(world);
  }
  recording.finish(world);
  hand_over();
  for (Sink* sink : sinks) sink->finish();
  return judge.failures(world.complaints());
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
