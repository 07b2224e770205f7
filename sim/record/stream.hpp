// Results stream: a run or a stored result feeds blocks of rows to sinks.
#pragma once

#include <optional>
#include <span>

#include "sim/base/progress.hpp"
#include "sim/base/table.hpp"
#include "sim/base/value.hpp"

namespace tickproof {

/// The layout of result files that this version writes, and the newest that it reads.
inline constexpr std::int64_t kFormatVersion = 1;

std::string_view version();

/// Some rows of every table. Each column's rows follow on from its rows in the last block.
struct Block {
  std::span<const Table> tables;
  const TextPool& texts;  ///< Ids keep their meaning from block to block.

  [[nodiscard]] const Table* find(std::string_view table) const;
};

/// A block is handed over once it has about this many values, few enough to stay in cache.
inline constexpr std::size_t kBlockCells = std::size_t{1} << 17U;

class Sink {
 public:
  virtual ~Sink() = default;
  /// `attributes` is a map of numbers and texts: the root attributes of a result file.
  virtual void begin(const Value& /*attributes*/) {}
  /// Called at least once.
  virtual void write(const Block& block) = 0;
  virtual void finish() {}
};

/// A finished result that can be read in any order.
class Source {
 public:
  virtual ~Source() = default;
  [[nodiscard]] virtual const Value& attributes() const = 0;
  /// Every table and column, with no rows.
  [[nodiscard]] virtual const std::vector<Table>& layout() const = 0;
  /// `table` and `column` are positions in the layout.
  [[nodiscard]] virtual std::size_t rows(std::size_t table, std::size_t column) const = 0;
  /// Replaces the values of `into`, a copy of the column's layout, with those rows.
  virtual void read(std::size_t table, std::size_t column, std::size_t first_row, std::size_t count,
                    Column& into, TextPool& texts) const = 0;

  struct Position {
    std::size_t table, column;
  };
  [[nodiscard]] std::optional<Position> locate(std::string_view table,
                                               std::string_view column) const;
};

/// Feeds all of `source` to the sinks, in bounded memory.
void replay(const Source& source, std::span<Sink* const> sinks, const Progress& progress = {});

/// One value of a column as text, with numbers that read back to the same bits.
std::string cell_text(const Column& column, std::size_t index, const TextPool& texts);

}  // namespace tickproof
