// libFuzzer's target for every reader. An input's first byte says what kind of file the rest is.
// An InputError is a right answer; anything else that escapes is a fault.
#include <fstream>

#include "cli/app/app.hpp"
#include "sim/mechanics/builtin.hpp"
#include "sim/record/arrays.hpp"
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

void command(std::vector<const char*> words) {
  words.insert(words.begin(), "tickproof");
  const int status =
      run_command_line(static_cast<int>(words.size()), words.data(), builtin_mechanics());
  if (status > 2) std::abort();
}

/// Results, sweeps and logs go through the commands that read them, beside the files of
/// tools/fuzz.py.
bool read_by_command(char kind, std::string_view bytes) {
  const auto save_as = [&](const char* name) { std::ofstream(name, std::ios::binary) << bytes; };
  if (kind == 'r') {
    save_as("f.h5");
    command({"inspect", "f.h5"});
    command({"diff", "f.h5", "cover.h5"});
    command({"report", "f.h5", "--against", "cover.h5", "-o", "f.html"});
  } else if (kind == 'l') {
    save_as("f.csv");
    command({"verify", "cover.toml", "--log", "f.csv"});
    command({"diff", "f.csv", "cover.h5"});
  } else if (kind == 'e') {
    save_as("f.csv");
    command({"verify", "cover.toml", "--log", "log.csv", "--events", "f.csv"});
  } else if (kind == 'w') {
    save_as("f.h5");
    read_arrays("f.h5");
  }
  return std::string_view("rlew").find(kind) != std::string_view::npos;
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
    if (!input.empty() && !read_by_command(input[0], input.substr(1))) {
      read_scenario(input[0], input.substr(1));
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
