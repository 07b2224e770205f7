// What a comparison found, and how it is told.
#pragma once

#include <optional>

#include "sim/base/clock.hpp"
#include "sim/base/value.hpp"
#include "sim/verify/tolerance.hpp"

namespace tickproof {

/// The first value of one column that differs from the reference.
struct Difference {
  std::string table;
  std::string column;
  std::size_t row = 0;
  std::optional<Tick> tick;
  std::string subject;  ///< The actor, or whoever the row is about.
  std::string value;
  std::string reference;
  std::size_t count = 0;  ///< Of the column's values that differ.
  /// For a column that is a map, not a history: "x 10 to 14, y 3 to 9" holds all that differ.
  std::string region;
  std::string cell = "value";  ///< What each of its values is, such as "pixel".
  Tolerance tolerance;         ///< What the column was allowed.

  [[nodiscard]] std::string line() const;
};

/// One event or hit that is not as it was, once the two logs are aligned.
struct LogChange {
  enum class Kind : std::uint8_t { added, removed, replaced, moved, renumbered };

  Kind kind = Kind::added;
  std::string table;
  Tick tick = 0;   ///< Of a moved row, the earlier of its two.
  Tick shift = 0;  ///< How many ticks later it now comes.
  std::string subject;
  std::string text;
  bool is_outcome = false;  ///< What happened changed, not just when or where.
};

/// Something that decides a run and is not as it was in the reference.
struct Cause {
  std::string text;
  std::string theme;     ///< The same in every scenario that changed in this way.
  bool explains = true;  ///< False for what seldom changes behaviour, such as the version.
};

/// How much a change matters to a player, most first.
enum class Severity : std::uint8_t { outcome, timing, values, none };

struct Differences {
  std::vector<std::string> shapes;  ///< Missing, extra or differently shaped columns.
  std::vector<Difference> values;   ///< Earliest first.
  std::vector<std::string> notes;   ///< Worth saying, but no reason to fail.

  // The rest tell the story, and are filled only when the results differ.
  std::vector<LogChange> log;                ///< Earliest first.
  std::optional<std::vector<Cause>> causes;  ///< Unset if a result does not say how it was made.
  std::optional<Tick> first_tick;
  std::string ending;  ///< How far apart the runs end.

  [[nodiscard]] bool same() const { return shapes.empty() && values.empty(); }
  [[nodiscard]] Severity severity() const;
  /// Whether a parameter, a default or an input file changed too.
  [[nodiscard]] bool explained() const;

  /// A few lines for a person: `cause_lines`, then `effect_lines`.
  [[nodiscard]] std::vector<std::string> lines() const;
  [[nodiscard]] std::vector<std::string> cause_lines() const;
  [[nodiscard]] std::vector<std::string> effect_lines() const;
  [[nodiscard]] Value report() const;
};

}  // namespace tickproof
