#include "sim/verify/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

/// The usual case, kept free of branches so that it runs at the speed of memory.
bool are_equal_and_finite(const Column& a, const Column& b) {
  if (a.is_text() || a.values.index() != b.values.index() || a.size() != b.size()) return false;
  if (!std::holds_alternative<Reals>(a.values)) return a.values == b.values;
  const double* left = a.as<Reals>().data();
  const double* right = b.as<Reals>().data();
  std::uint64_t bits = 0;
  for (std::size_t i = 0, size = a.size(); i < size; ++i) {
    bits |= std::bit_cast<std::uint64_t>(left[i] - right[i]);  // NaN for infinities too.
  }
  return bits == 0;
}

std::optional<Tick> tick_of(const Table& table, std::size_t row) {
  const Column* ticks = table.find("tick");
  if (ticks == nullptr || ticks->is_text() || row >= ticks->size()) return std::nullopt;
  return static_cast<Tick>(ticks->number(row));
}

std::optional<Tick> earlier(std::optional<Tick> a, std::optional<Tick> b) {
  return a && b ? std::min(a, b) : std::max(a, b);
}

std::string shape_of(const Column& column, std::size_t rows, const Column& twin) {
  const std::string size =
      column.is_matrix() ? fmt::format("{}x{}", rows, column.width) : counted(rows, "row");
  return column.is_text() && !twin.is_text() ? size + " of text" : size;
}

}  // namespace

void Comparison::begin(const Value& attributes) {
  attributes_ = attributes;
  debris_ = ForeignDebris::between(attributes, reference_);
  const Value* ours = attributes.find("format_version");
  const Value* theirs = reference_.attributes().find("format_version");
  reference_is_older_ = ours != nullptr && theirs != nullptr && theirs->number() < ours->number();
}

void Comparison::pair_columns(const Block& block) {
  for (const Table& table : block.tables) {
    for (const Column& column : table.columns) {
      Pair& pair = pairs_.emplace_back(Pair{.table = table.name, .layout = column.layout()});
      pair.twin = reference_.locate(table.name, column.name);
      pair.tolerance = tolerances_.of(table.name, column);
      if (pair.twin)
        pair.twin_rows = reference_.layout()[pair.twin->table].columns[pair.twin->column];
    }
  }
}

void Comparison::write(const Block& block) {
  if (pairs_.empty()) pair_columns(block);
  if (debris_) debris_->see(block);
  auto pair = pairs_.begin();
  for (const Table& table : block.tables) {
    bool differs = false;
    for (const Column& column : table.columns) {
      compare(*pair, table, column, block.texts);
      differs = differs || pair->first || pair->first_extra_tick;
      pair->layout.width = column.width;
      pair->rows += column.rows();
      ++pair;
    }
    story_.keep(table, block.texts, differs);
  }
}

void Comparison::compare(Pair& pair, const Table& table, const Column& fed, const TextPool& texts) {
  Column& twin = pair.twin_rows;
  if (!pair.twin || twin.width != fed.width || twin.is_text() != fed.is_text()) return;
  const std::size_t twin_total = reference_.rows(pair.twin->table, pair.twin->column);
  const std::size_t rows = std::min(fed.rows(), twin_total - std::min(pair.rows, twin_total));
  if (rows < fed.rows() && !pair.first_extra_tick && fed.row_axis == "tick") {
    pair.first_extra_tick = tick_of(table, rows);
  }
  if (rows == 0) return;
  reference_.read(pair.twin->table, pair.twin->column, pair.rows, rows, twin, reference_texts_);
  if (are_equal_and_finite(fed, twin)) return;
  for (std::size_t cell = 0, cells = twin.size(); cell < cells; ++cell) {
    if (fed.is_text()) {
      if (texts[fed.as<Texts>()[cell]] == reference_texts_[twin.as<Texts>()[cell]]) continue;
    } else if (pair.tolerance.admits(fed.number(cell), twin.number(cell))) {
      pair.tolerated = pair.tolerated || fed.number(cell) != twin.number(cell);
      continue;
    } else if (debris_ && debris_->excuses(table, fed, cell, twin.number(cell))) {
      continue;
    }
    if (!pair.first) pair.first = describe(pair, table, fed, cell, texts);
    ++pair.first->count;
    pair.last_row = pair.rows + cell / fed.width;
    pair.first_column = std::min(pair.first_column, cell % fed.width);
    pair.last_column = std::max(pair.last_column, cell % fed.width);
  }
}

std::optional<Tick> Comparison::reference_tick(std::string_view table, std::size_t row) {
  const std::optional<double> tick = parse_number(reference_cell(table, "tick", row).value_or(""));
  return tick ? std::optional(static_cast<Tick>(*tick)) : std::nullopt;
}

std::optional<std::string> Comparison::reference_cell(std::string_view table,
                                                      std::string_view column, std::size_t row) {
  const std::optional<Source::Position> at = reference_.locate(table, column);
  if (!at || row >= reference_.rows(at->table, at->column)) return std::nullopt;
  Column cell = reference_.layout()[at->table].columns[at->column];
  reference_.read(at->table, at->column, row, 1, cell, reference_texts_);
  if (cell.size() == 0) return std::nullopt;
  return cell_text(cell, 0, reference_texts_);
}

Difference Comparison::describe(const Pair& pair, const Table& table, const Column& fed,
                                std::size_t cell, const TextPool& texts) {
  const auto shown = [&](const Column& column, const TextPool& pool) {
    const std::string text = cell_text(column, cell, pool);
    return column.is_text() ? Value(text).text() : text;
  };
  Difference found{.table = pair.table,
                   .column = fed.name,
                   .row = pair.rows + cell / fed.width,
                   .value = shown(fed, texts),
                   .reference = shown(pair.twin_rows, reference_texts_),
                   .tolerance = pair.tolerance};
  if (fed.row_axis == "tick") {
    found.tick = earlier(tick_of(table, cell / fed.width), reference_tick(pair.table, found.row));
  }
  if (fed.is_matrix()) {
    const std::string label =
        reference_cell(pair.table, fed.width_axis, cell % fed.width).value_or("");
    found.subject = fed.width_axis == "actor" ? label : fed.width_axis + " " + label;
  }
  for (const char* naming : {"subject", "attacker", "name"}) {
    found.subject = reference_cell(pair.table, naming, found.row).value_or(found.subject);
  }
  return found;
}

void Comparison::describe_region(Pair& pair) {
  const Column& map = pair.layout;
  if (!map.is_matrix() || map.row_axis == "tick") return;
  const auto range = [&](const std::string& axis, std::size_t first, std::size_t last) {
    const auto label = [&](std::size_t index) {
      return reference_cell(pair.table, axis, index).value_or(std::to_string(index));
    };
    return axis + " " + label(first) + (first == last ? "" : " to " + label(last));
  };
  pair.first->region = range(map.width_axis, pair.first_column, pair.last_column) + ", " +
                       range(map.row_axis, pair.first->row, pair.last_row);
  const std::optional<Source::Position> axis = reference_.locate(pair.table, map.width_axis);
  if (axis && reference_.layout()[axis->table].columns[axis->column].unit == "pixels") {
    pair.first->cell = "pixel";
  }
}

void Comparison::note_tick(std::optional<Tick> tick) {
  differences_.first_tick = earlier(differences_.first_tick, tick);
}

std::string Comparison::shape_change(const Pair& pair) {
  if (!pair.twin) return reference_is_older_ ? "" : "not in the reference";
  const std::string ours = shape_of(pair.layout, pair.rows, pair.twin_rows);
  const std::string theirs =
      shape_of(pair.twin_rows, reference_.rows(pair.twin->table, pair.twin->column), pair.layout);
  if (ours == theirs) return {};
  if (pair.layout.row_axis == "tick" && pair.layout.width == pair.twin_rows.width) {
    note_tick(earlier(pair.first_extra_tick, reference_tick(pair.table, pair.rows)));
  }
  return ours + ", was " + theirs;
}

void Comparison::compare_shapes() {
  // Columns that changed in the same way share a line.
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> changes;
  for (const Pair& pair : pairs_) {
    if (const std::string change = shape_change(pair); !change.empty()) {
      changes[{pair.table, change}].push_back(pair.layout.name);
    } else if (!pair.twin) {
      differences_.notes.push_back(
          fmt::format("/{}/{} is newer than the reference's format", pair.table, pair.layout.name));
    }
  }
  for (const Table& table : reference_.layout()) {
    for (const Column& column : table.columns) {
      const auto is_it = [&](const Pair& pair) {
        return pair.table == table.name && pair.layout.name == column.name;
      };
      if (std::ranges::any_of(pairs_, is_it)) continue;
      changes[{table.name, "missing, but in the reference"}].push_back(column.name);
    }
  }
  for (const auto& [change, columns] : changes) {
    std::string names = columns.size() == 1 ? "/" + columns[0] : "/{" + joined(columns, ",") + "}";
    if (std::ranges::count(pairs_, change.first, &Pair::table) == std::ssize(columns) &&
        !change.second.starts_with("missing")) {
      names.clear();  // The whole table.
    }
    differences_.shapes.push_back(fmt::format("/{}{}: {}", change.first, names, change.second));
  }
}

void Comparison::finish() {
  compare_shapes();
  const std::optional<Tick> first_unmatched = differences_.first_tick;
  std::vector<std::string> tolerated;
  for (Pair& pair : pairs_) {
    if (pair.tolerated && !pair.first)
      tolerated.push_back("/" + pair.table + "/" + pair.layout.name);
    if (!pair.first) continue;
    note_tick(pair.first->tick);
    describe_region(pair);
    differences_.values.push_back(std::move(*pair.first));
  }
  if (debris_) debris_->finish(reference_, differences_);
  if (!tolerated.empty()) {
    differences_.notes.push_back("within tolerance, but not equal: " + joined(tolerated, ", "));
  }
  if (differences_.same()) return;
  // Of one table's differences on one tick, the first row's is the one that the rest follow from.
  std::ranges::stable_sort(differences_.values, {}, [](const Difference& one) {
    const bool is_state = one.table == "trajectory";
    return std::tuple(one.tick.value_or(is_state ? -1 : kNever), !is_state, is_state ? 0 : one.row);
  });
  story_.tell(reference_, tolerances_, differences_);
  if (first_unmatched && differences_.values.empty() && differences_.log.empty()) {
    differences_.shapes.back() += fmt::format("; they part at tick {}", *first_unmatched);
  }
}

}  // namespace tickproof
