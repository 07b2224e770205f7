// An engine's own record of a run, from CSV files, in tickproof's axes and ticks.
#pragma once

#include <map>

#include "sim/base/table_format.hpp"
#include "sim/record/result.hpp"
#include "sim/verify/track.hpp"

namespace tickproof {

struct LogFormat : TableFormat {
  std::string actor;
  std::optional<double> tick_rate;
  double start = 0;

  void declare(Fields& fields) override;
};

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

struct LogFiles {
  std::string trajectory;
  std::string events;  ///< These two may be empty.
  std::string hits;
};

/// Whether the name ends as that of a table does.
bool is_log_file(std::string_view path);

Log read_log(const LogFiles& files, const LogFormat& format, const LogSubject& subject);

/// A result that holds the tracks' values at `ticks`, which may have fractions.
Result sampled(const Log& log, std::span<const Track> tracks, std::span<const double> ticks);

/// The log as a result with a row for each tick, up to `last_tick` or its own end.
Result as_result(const Log& log, Tick last_tick, const Value& attributes);

}  // namespace tickproof
