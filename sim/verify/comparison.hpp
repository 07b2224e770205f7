#pragma once

#include "sim/base/clock.hpp"
#include "sim/record/stream.hpp"

namespace tickproof {

/// Values agree if `|value - reference| <= absolute + relative * |reference|`. NaN and infinity
/// agree with nothing.
struct Tolerance {
  double absolute = 0;
  double relative = 0;
};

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

  [[nodiscard]] std::string line() const;
};

struct Differences {
  std::vector<std::string> shapes;  ///< Missing, extra or differently shaped columns.
  std::vector<Difference> values;   ///< Earliest first.
  std::vector<std::string> notes;   ///< Worth saying, but no reason to fail.

  [[nodiscard]] bool same() const { return shapes.empty() && values.empty(); }
  /// A few lines for a person.
  [[nodiscard]] std::vector<std::string> lines() const;
  [[nodiscard]] Value report() const;
};

/// Compares the values that it is fed with a reference, such as a golden, block by block.
class Comparison final : public Sink {
 public:
  explicit Comparison(const Source& reference, Tolerance tolerance = {})
      : reference_(reference), tolerance_(tolerance) {}

  void begin(const Value& attributes) override;
  void write(const Block& block) override;
  void finish() override;

  [[nodiscard]] const Differences& differences() const { return differences_; }

 private:
  /// One column that was fed, and its twin in the reference.
  struct Pair {
    std::string table;
    Column layout;
    std::size_t rows = 0;
    std::optional<Source::Position> twin;
    Column twin_rows;
    std::optional<Difference> first;
  };

  void pair_columns(const Block& block);
  void compare(Pair& pair, const Column& fed, const TextPool& texts);
  [[nodiscard]] Difference describe(const Pair& pair, const Column& fed, std::size_t cell,
                                    const TextPool& texts);
  [[nodiscard]] std::optional<std::string> reference_cell(std::string_view table,
                                                          std::string_view column, std::size_t row);
  void compare_shapes();

  const Source& reference_;
  Tolerance tolerance_;
  bool reference_is_older_ = false;
  TextPool reference_texts_;
  std::vector<Pair> pairs_;
  Differences differences_;
};

Differences compare(const Source& result, const Source& reference, Tolerance tolerance = {},
                    const Progress& progress = {});

}  // namespace tickproof
