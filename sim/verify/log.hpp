// An engine's own record of a run, in tickproof's axes and ticks.
#pragma once

#include <map>

#include "sim/base/error.hpp"
#include "sim/base/table.hpp"
#include "sim/verify/track.hpp"

namespace tickproof {

/// What a log leaves unsaid, from the run or scenario that it is a log of.
struct LogSubject {
  Clock clock;
  std::vector<std::string> actors;
  std::map<std::string, double> heights;  ///< By actor, for a log of feet.
  std::vector<std::string> columns{"x",  "y",   "z",     "vx",     "vy",
                                   "vz", "yaw", "pitch", "health", "grounded"};

  void add_column(const std::string& name);
};

/// A log of events or of hits.
struct LogRows {
  Place file;
  Table table;                       ///< With every column of /events or /hits.
  std::vector<std::string> lacking;  ///< The columns that the file did not have.

  /// The rows from tick 0 to that one.
  [[nodiscard]] Table until(Tick last_tick) const;
};

struct Log {
  Place file;
  Clock clock;
  std::vector<std::string> columns;  ///< Those of each track.
  std::vector<Track> tracks;
  std::vector<std::string> unread;  ///< The file's other columns.
  std::string timed_by;             ///< "time" or "tick"; empty for a result.
  std::vector<LogRows> rows;
  TextPool texts;

  [[nodiscard]] const Track* find(std::string_view actor) const;
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  /// Every moment on which any actor has a row.
  [[nodiscard]] std::vector<double> ticks() const;
};

}  // namespace tickproof
