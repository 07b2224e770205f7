#pragma once

#include "cli/commands/command.hpp"
#include "sim/verify/log_reader.hpp"

namespace tickproof::cli {

/// The options of every command that reads an engine's log.
class LogArguments {
 public:
  /// `first`, and then these.
  std::vector<Argument> after(std::vector<Argument> first);

  [[nodiscard]] LogFormat format() const;
  /// For when no file is a log, so that an option is never silently ignored.
  void require_unused() const;

 private:
  [[nodiscard]] Value given() const;

  std::string engine_, scale_, actor_, tick_rate_, start_;
  std::vector<std::string> renames_;
  bool feet_ = false;
  bool radians_ = false;
};

}  // namespace tickproof::cli
