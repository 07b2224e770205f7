// libFuzzer's target for every reader. An input's first byte says what kind of file the rest is.
// An InputError is a right answer; anything else that escapes is a fault.
#include <unistd.h>

#include <fstream>

#include "sim/mechanics/builtin.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/run/run.hpp"
#include "sim/verify/summary.hpp"

namespace {

using namespace tickproof;

constexpr const char* kWalker = "\n[[actor]]\nname = 'p'\nposition = [0, 0, 99]\n[actor.walk]\n";

/// A scenario that reads the file, and the file's name.
std::pair<std::string, std::string> reader_of(char kind) {
  switch (kind) {
    case 'o':
      return {std::string("level = { mesh = 'f.obj', up = 'z' }") + kWalker, "f.obj"};
    case 'g':
      return {std::string("level.mesh = 'f.gltf'") + kWalker, "f.gltf"};
    case 'b':
      return {std::string("level.mesh = 'f.glb'") + kWalker, "f.glb"};
    case 'p':
      return {"world = 'pixel'\nterrain = { image = 'f.png', solid = 'dark' }", "f.png"};
    case 'a':
      return {"[[actor]]\ntable = 'f.csv'", "f.csv"};
    case 'i':
      return {std::string("input = [{ actor = 'p', table = 'f.csv' }]") + kWalker, "f.csv"};
    default:
      return {"extends = 'f.toml'", "f.toml"};
  }
}

void read_result(std::string_view bytes) {
  const std::string path = "fuzzed-" + std::to_string(::getpid()) + ".h5";
  std::ofstream(path, std::ios::binary) << bytes;
  Summary summary(1);
  replay(*open_result(path), std::array<Sink*, 1>{&summary});
}

void read_scenario(char kind, std::string_view bytes) {
  constexpr double kMostTicks = 40;
  static const auto registry = std::make_shared<const Registry>(builtin_mechanics());
  const auto [text, name] = reader_of(kind);
  const Assets files(
      std::make_shared<const Assets::Bundle>(Assets::Bundle{{name, std::string(bytes)}}));
  Scenario scenario = parse_scenario(text, "fuzz.toml", registry, {}, files);
  Settings& settings = scenario.setup.settings;
  settings.duration = std::min(settings.duration, kMostTicks / settings.tick_rate);
  Summary summary(1);
  run_scenario(scenario, std::array<Sink*, 1>{&summary});
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view input(data, size);
  try {
    if (input.starts_with('r')) {
      read_result(input.substr(1));
    } else if (!input.empty()) {
      read_scenario(input[0], input.substr(1));
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
