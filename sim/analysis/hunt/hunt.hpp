// Searching seeded random inputs for one that breaks what must always hold.
#pragma once

#include "sim/base/progress.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof {

struct HuntOptions {
  std::string output;       ///< Where a find is written. Nowhere if empty.
  std::size_t workers = 0;  ///< 0 is every core. It never changes the find.
  Progress progress;
};

struct Find {
  std::string kind;     ///< "expectation", "invariant", "fell" or "not_finite".
  std::string failure;  ///< What broke.
  Tick tick = 0;
  std::size_t inputs_before_shrinking = 0;
  Value::List inputs;    ///< Those added to the scenario's own.
  std::string scenario;  ///< TOML that fails under `run`.
  std::string written_to;
};

struct HuntResult {
  std::string scenario;
  std::vector<std::string> actors;  ///< Those that were driven.
  std::size_t expectations = 0;     ///< Those with `when = "always"` or `"never"`.
  std::size_t runs = 0;             ///< Up to and including the one that broke something.
  std::size_t places = 0;           ///< Cells of about an actor's size that were reached.
  std::optional<Find> find;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] Value report() const;
};

/// Follows the scenario's `[hunt]` and seed. Writes nothing unless it finds something.
HuntResult hunt(const Scenario& scenario, const HuntOptions& options = {});

}  // namespace tickproof
