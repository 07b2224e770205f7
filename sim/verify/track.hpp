#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/base/clock.hpp"

namespace tickproof {

/// One actor's rows of a log or a run.
struct Track {
  std::string actor;
  std::vector<double> ticks;  ///< Increasing. A frame between two ticks has a fraction.
  std::vector<std::vector<double>> values;  ///< [column][row]

  /// The rows on either side of a moment: the same one on a row, or beyond the ends.
  struct Bracket {
    std::size_t before = 0;
    std::size_t after = 0;
    double fraction = 0;
  };
  [[nodiscard]] Bracket around(double tick) const;

  /// Motion goes evenly from row to row, a yaw the shorter way round. Anything else holds.
  [[nodiscard]] double value_at(const Bracket& rows, std::size_t column,
                                std::string_view name) const;
};

/// Why rows on these `ticks` leave out part of ticks `first` to `last`, reading on from their
/// owner's name: "stops at tick 40 ...". Unset if they leave out no more than one frame.
std::optional<std::string> shortfall(std::span<const double> ticks, double first, double last,
                                     const Clock& clock);

/// "tick 30 (0.5 s)"
std::string moment_text(double tick, const Clock& clock);

}  // namespace tickproof
