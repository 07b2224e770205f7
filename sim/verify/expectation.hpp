#pragma once

#include "sim/world/setup.hpp"

namespace tickproof {

/// Which rows of /events or /hits count. Text is a glob; a number is itself or [least, most].
struct RowFilter : Params {
  struct Text {
    const char* column;
    std::optional<std::string> pattern;
  };
  struct Number {
    const char* column;
    Value wanted;
  };

  std::vector<Text> texts;
  std::vector<Number> numbers;

  void declare(Fields& fields) override;
  void validate() const override;
};

struct EventFilter : RowFilter {
  EventFilter();
};

struct HitFilter : RowFilter {
  HitFilter();
};

/// A box whose corners may leave out z, as they do in a pixel world.
struct Region : Params {
  std::vector<double> min, max;

  void declare(Fields& fields) override;
  void validate() const override;
};

/// Both ends included.
struct Interval {
  double least = -kInfinity;
  double most = kInfinity;

  /// From a number, or from [least, most].
  static std::optional<Interval> of(const Value& value);
  [[nodiscard]] bool contains(double value) const { return least <= value && value <= most; }
};

/// One `[[expect]]`: a count of events or hits, or a condition on a value or a place.
struct Expectation : Params {
  std::optional<std::string> event;
  std::optional<EventFilter> where;
  std::optional<HitFilter> hit;
  Value count;
  std::optional<Vec2> during;

  std::optional<std::string> value;
  std::optional<std::string> actor;
  std::optional<Region> inside;
  Value when;
  std::optional<double> near, within, min, max;

  Value written;

  void declare(Fields& fields) override;
  void validate() const override;

  [[nodiscard]] bool counts_rows() const { return event || hit; }
  /// The glob of actors or bodies whose value or place is judged.
  [[nodiscard]] std::string subject() const;
  /// What follows the last dot of `value`.
  [[nodiscard]] std::string column() const;
  /// Those that a condition reads: that one, or the axes of `inside`.
  [[nodiscard]] std::vector<std::string> columns() const;
  /// `hit` or `where`. Null if it has neither.
  [[nodiscard]] const RowFilter* filter() const;
  /// Whether one bad tick settles it, which is what `hunt` searches for.
  [[nodiscard]] bool is_invariant() const { return when == "always" || when == "never"; }
};

}  // namespace tickproof
