#pragma once

#include <map>

#include "sim/record/stream.hpp"
#include "sim/verify/differences.hpp"
#include "sim/verify/tolerance.hpp"

namespace tickproof {

/// Keeps the little of a streaming result that is needed to tell how it differs from a reference:
/// events and hits from their first difference on, and the last states.
class Story {
 public:
  /// Rows kept of each log, which bounds the memory.
  static constexpr std::size_t kMostRows = 1'000'000;

  /// Call for each table of each block. `differs` is whether the table has differed yet.
  void keep(const Table& table, const TextPool& texts, bool differs);

  /// Fills the `log` and the `ending` of `differences`.
  void tell(const Source& reference, const Tolerances& tolerances, Differences& differences);

 private:
  struct Log {
    Table rows;
    std::size_t first_row = 0;
  };
  /// The last row of each column of the trajectory.
  struct LastStates {
    std::vector<std::string> actors;
    std::map<std::string, Column> columns;
  };

  void keep_last_states(const Table& trajectory, const TextPool& texts);
  [[nodiscard]] Table reference_rows(const Source& reference, const Log& log);
  [[nodiscard]] LastStates reference_states(const Source& reference);
  [[nodiscard]] std::string ending(const LastStates& was) const;

  TextPool texts_;
  std::map<std::string, Log> logs_;
  LastStates last_;
};

}  // namespace tickproof
