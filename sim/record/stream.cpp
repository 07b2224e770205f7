#include "sim/record/stream.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tickproof {

std::string_view version() { return TICKPROOF_VERSION; }

const Table* Block::find(std::string_view table) const {
  const auto found = std::ranges::find(tables, table, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

std::optional<Source::Position> Source::locate(std::string_view table,
                                               std::string_view column) const {
  for (std::size_t t = 0; t < layout().size(); ++t) {
    for (std::size_t c = 0; c < layout()[t].columns.size(); ++c) {
      if (layout()[t].name == table && layout()[t].columns[c].name == column) return Position{t, c};
    }
  }
  return std::nullopt;
}

void replay(const Source& source, std::span<Sink* const> sinks, const Progress& progress) {
  std::vector<Table> tables = source.layout();
  std::vector<std::size_t> rows_a_block;
  std::size_t blocks = 1;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    std::size_t row_cells = 1;
    for (const Column& column : tables[t].columns) row_cells += column.width;
    const std::size_t step = rows_a_block.emplace_back(1 + 4 * kBlockCells / row_cells);
    for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
      blocks = std::max(blocks, (source.rows(t, c) + step - 1) / step);
    }
  }
  TextPool texts;
  for (Sink* sink : sinks) sink->begin(source.attributes());
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t t = 0; t < tables.size(); ++t) {
      for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
        const std::size_t first = std::min(block * rows_a_block[t], source.rows(t, c));
        const std::size_t count = std::min(rows_a_block[t], source.rows(t, c) - first);
        source.read(t, c, first, count, tables[t].columns[c], texts);
      }
    }
    for (Sink* sink : sinks) sink->write({tables, texts});
    if (progress) progress(block + 1, blocks);
  }
  for (Sink* sink : sinks) sink->finish();
}

std::string cell_text(const Column& column, std::size_t index, const TextPool& texts) {
  if (column.is_text()) return texts[column.as<Texts>()[index]];
  return fmt::format("{}", column.number(index));
}

}  // namespace tickproof
