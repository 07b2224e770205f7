// What a sweep's point is measured against: `bare_runs SCENARIO COUNT` prints the seconds that so
// many runs take, with no overrides, metrics or results.
#include <fmt/core.h>

#include <chrono>

#include "sim/mechanics/builtin.hpp"
#include "sim/run/run.hpp"

int main(int argc, char** argv) {
  using namespace tickproof;
  using Time = std::chrono::steady_clock;
  if (argc != 3) return 2;
  const Scenario scenario =
      load_scenario(argv[1], std::make_shared<const Registry>(builtin_mechanics()));
  const int count = std::stoi(argv[2]);
  const Time::time_point start = Time::now();
  for (int run = 0; run < count; ++run) {
    if (!run_scenario(scenario).empty()) return 1;
  }
  fmt::print("{}\n", std::chrono::duration<double>(Time::now() - start).count());
}
