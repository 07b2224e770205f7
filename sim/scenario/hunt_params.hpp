#pragma once

#include "sim/base/fields.hpp"

namespace tickproof {

/// A scenario's `[hunt]`. It changes no run.
struct HuntParams : Params {
  std::optional<std::vector<std::string>> actors;
  std::optional<std::vector<std::string>> inputs;
  int runs = 1000;
  bool may_fall = false;

  void declare(Fields& fields) override {
    constexpr double kMostRuns = 1e9;
    fields.add("actors", actors, "",
               "Names or globs of the actors to drive. Default: each that can move.");
    fields.add("inputs", inputs, "",
               "Which of `move`, `turn`, `look` and the presses to try. Default: all.");
    fields.add("runs", runs, "", "How many runs to try.").between(1, kMostRuns);
    fields.add("may_fall", may_fall, "", "Whether falling out of the world is allowed.");
  }
};

}  // namespace tickproof
