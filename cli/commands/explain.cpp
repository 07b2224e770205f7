#include "sim/run/explain.hpp"

#include "cli/commands/all.hpp"

namespace tickproof::cli {
namespace {

class Explain final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return scenario_.with(
        {{"--tick", &tick_, "The tick to explain", "N", true},
         {"--about", &about_, "Only what concerns this name; may be a glob", "NAME"}});
  }

  Outcome run(const Context& context) override {
    const Explanation found =
        explain_tick(scenario_.load(context), static_cast<Tick>(tick_), about_, context.progress);
    return {.text = found.text(), .report = found.report()};
  }

 private:
  ScenarioArguments scenario_;
  std::size_t tick_ = 0;
  std::string about_ = "*";
};

}  // namespace

CommandType explain_command() {
  return {"explain", "Print each decision of one tick, with its reason and margin",
          std::make_unique<Explain>()};
}

}  // namespace tickproof::cli
