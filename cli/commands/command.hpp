#pragma once

#include <variant>

#include "sim/run/cases.hpp"
#include "sim/run/run.hpp"

namespace tickproof::cli {

/// One argument of a command. Commands list these instead of calling CLI11, which is slow to
/// compile.
struct Argument {
  using Target =
      std::variant<bool*, std::string*, std::vector<std::string>*, double*, std::size_t*>;

  std::string names;  ///< "SCENARIO" for a positional one, or "-o,--output".
  Target target;
  std::string help;
  std::string placeholder;  ///< What an option's value is called in the help.
  bool required = false;
};

struct Context {
  std::shared_ptr<const Registry> registry;
  std::map<std::string, std::string> fingerprints;  ///< Of mechanics written in Python, by key.
  Progress progress;
};

struct Outcome {
  Status status = Status::passed;
  std::string text;  ///< For people.
  Value report;      ///< For `--json`.
};

class Command {
 public:
  virtual ~Command() = default;
  virtual std::vector<Argument> arguments() = 0;
  virtual Outcome run(const Context& context) = 0;
};

struct CommandType {
  std::string name;
  std::string help;
  std::unique_ptr<Command> command;
};

/// The SCENARIO and `--set` of every command that takes one scenario.
struct ScenarioArguments {
  std::string file;
  std::vector<std::string> assignments;

  /// These two, and then `more`.
  std::vector<Argument> with(std::vector<Argument> more);
  [[nodiscard]] Scenario load(const Context& context) const;
};

}  // namespace tickproof::cli
