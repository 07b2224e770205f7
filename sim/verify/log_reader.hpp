// Logs from CSV files, in an engine's own axes, units, names and clock.
#pragma once

#include "sim/base/table_format.hpp"
#include "sim/verify/log.hpp"

namespace tickproof {

struct LogFormat : TableFormat {
  std::string actor;
  std::optional<double> tick_rate;
  double start = 0;

  void declare(Fields& fields) override;
};

struct LogFiles {
  std::string trajectory;
  std::string events;  ///< These two may be empty.
  std::string hits;
};

/// Whether the name ends as that of a table does.
bool is_log_file(std::string_view path);

Log read_log(const LogFiles& files, const LogFormat& format, const LogSubject& subject);

}  // namespace tickproof
