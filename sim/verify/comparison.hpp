#pragma once

#include "sim/verify/debris.hpp"
#include "sim/verify/story.hpp"

namespace tickproof {

/// Compares the values that it is fed with a reference, such as a golden, block by block.
class Comparison final : public Sink {
 public:
  explicit Comparison(const Source& reference, Tolerances tolerances = {})
      : reference_(reference), tolerances_(std::move(tolerances)) {}

  void begin(const Value& attributes) override;
  void write(const Block& block) override;
  void finish() override;

  [[nodiscard]] const Differences& differences() const { return differences_; }
  /// Those of the result that it was fed.
  [[nodiscard]] const Value& attributes() const { return attributes_; }

 private:
  /// One column that was fed, and its twin in the reference.
  struct Pair {
    std::string table;
    Column layout;
    std::size_t rows = 0;
    std::optional<Source::Position> twin;
    Column twin_rows;
    Tolerance tolerance;
    std::optional<Difference> first;
    std::optional<Tick> first_extra_tick;  ///< Of the rows that the reference lacks.
    bool tolerated = false;                ///< Some value differs, within its tolerance.
    /// With the first's row, these bound the cells that differ.
    std::size_t last_row = 0, first_column = SIZE_MAX, last_column = 0;
  };

  void pair_columns(const Block& block);
  void compare(Pair& pair, const Table& table, const Column& fed, const TextPool& texts);
  [[nodiscard]] Difference describe(const Pair& pair, const Table& table, const Column& fed,
                                    std::size_t cell, const TextPool& texts);
  [[nodiscard]] std::optional<Tick> reference_tick(std::string_view table, std::size_t row);
  [[nodiscard]] std::optional<std::string> reference_cell(std::string_view table,
                                                          std::string_view column, std::size_t row);
  [[nodiscard]] std::string shape_change(const Pair& pair);
  void compare_shapes();
  void describe_region(Pair& pair);
  void note_tick(std::optional<Tick> tick);

  const Source& reference_;
  Tolerances tolerances_;
  Value attributes_;
  bool reference_is_older_ = false;
  TextPool reference_texts_;
  std::vector<Pair> pairs_;
  std::optional<ForeignDebris> debris_;
  Story story_;
  Differences differences_;
};

}  // namespace tickproof
