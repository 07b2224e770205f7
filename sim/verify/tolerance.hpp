#pragma once

#include <span>

#include "sim/base/table.hpp"
#include "sim/base/value.hpp"

namespace tickproof {

/// Values agree if `|value - reference| <= absolute + relative * |reference|`. NaN and infinity
/// agree with nothing.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
  bool circular = false;  ///< Degrees, whose difference is the shorter way round.

  [[nodiscard]] bool admits(double value, double reference) const;
};

/// What each column is allowed. Ticks, flags and text always compare exactly.
class Tolerances {
 public:
  /// Implicit: one tolerance for every column.
  Tolerances(Tolerance everywhere = {}) : everywhere_(everywhere) {}
  /// With the `[tolerance]` of a scenario's document, if it has one. Throws an InputError for a bad
  /// entry.
  Tolerances(const Value& document, Tolerance everywhere);

  /// Throws an InputError for an entry that names no measured column of `tables`.
  void check_names(std::span<const Table> tables) const;

  /// The looser of the column's own tolerance and the general one.
  [[nodiscard]] Tolerance of(std::string_view table, const Column& column) const;

 private:
  struct Entry {
    std::string name;  ///< "x" for that column of every table, or "hits.x".
    Tolerance tolerance;
    Place place;
  };

  void read(const Value& table);
  void read_entry(const std::string& name, const Value& entry);

  Tolerance everywhere_;
  std::vector<Entry> entries_;
};

}  // namespace tickproof
