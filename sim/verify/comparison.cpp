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

bool agree(double value, double reference, const Tolerance& tolerance) {
  return std::isfinite(value) && std::isfinite(reference) &&
         std::abs(value - reference) <=
             tolerance.absolute + tolerance.relative * std::abs(reference);
}

std::string shape_of(const Column& column, std::size_t rows) {
  const std::string size =
      column.is_matrix() ? fmt::format("{}x{}", rows, column.width) : counted(rows, "row");
  return column.is_text() ? size + " of text" : size;
}

}  // namespace

std::string Difference::line() const {
  const std::string when = tick ? fmt::format("tick {}: ", *tick) : "";
  const std::string what = table == "trajectory" && !subject.empty()
                               ? fmt::format("{}.{}", subject, column)
                               : fmt::format("/{}/{} in row {}{}", table, column, row,
                                             subject.empty() ? "" : " (" + subject + ")");
  const std::string more = count > 1 ? fmt::format(" ({} values differ)", count) : "";
  return fmt::format("{}{} is {}, was {}{}", when, what, value, reference, more);
}

std::vector<std::string> Differences::lines() const {
  constexpr std::size_t kShown = 6;
  std::vector<std::string> all;
  bool state_shown = false;
  for (const Difference& difference : values) {
    const bool is_first_state =
        difference.table == "trajectory" && !std::exchange(state_shown, true);
    if (difference.table != "trajectory" && !state_shown && all.size() >= kShown) continue;
    if (all.size() < kShown || is_first_state) all.push_back(difference.line());
  }
  if (all.size() < values.size()) {
    all.push_back(fmt::format("and {} more", counted(values.size() - all.size(), "column")));
  }
  all.insert(all.end(), shapes.begin(), shapes.end());
  for (const std::string& note : notes) all.push_back("note: " + note);
  return all;
}

Value Differences::report() const {
  Value::List listed;
  for (const Difference& one : values) {
    listed.emplace_back(Value::Map{{"table", one.table},
                                   {"column", one.column},
                                   {"row", one.row},
                                   {"tick", one.tick ? Value(*one.tick) : Value()},
                                   {"subject", one.subject},
                                   {"value", one.value},
                                   {"reference", one.reference},
                                   {"count", one.count}});
  }
  return Value::Map{{"same", same()},
                    {"values", listed},
                    {"shapes", Value::List(shapes.begin(), shapes.end())},
                    {"notes", Value::List(notes.begin(), notes.end())}};
}

void Comparison::begin(const Value& attributes) {
  const Value* ours = attributes.find("format_version");
  const Value* theirs = reference_.attributes().find("format_version");
  reference_is_older_ = ours != nullptr && theirs != nullptr && theirs->number() < ours->number();
}

void Comparison::pair_columns(const Block& block) {
  for (const Table& table : block.tables) {
    for (const Column& column : table.columns) {
      Pair& pair = pairs_.emplace_back(Pair{.table = table.name, .layout = column.layout()});
      pair.twin = reference_.locate(table.name, column.name);
      if (pair.twin)
        pair.twin_rows = reference_.layout()[pair.twin->table].columns[pair.twin->column];
    }
  }
}

void Comparison::write(const Block& block) {
  if (pairs_.empty()) pair_columns(block);
  auto pair = pairs_.begin();
  for (const Table& table : block.tables) {
    for (const Column& column : table.columns) {
      compare(*pair, column, block.texts);
      pair->layout.width = column.width;
      pair->rows += column.rows();
      ++pair;
    }
  }
}

void Comparison::compare(Pair& pair, const Column& fed, const TextPool& texts) {
  Column& twin = pair.twin_rows;
  if (!pair.twin || twin.width != fed.width || twin.is_text() != fed.is_text()) return;
  const std::size_t twin_total = reference_.rows(pair.twin->table, pair.twin->column);
  if (pair.rows >= twin_total || fed.size() == 0) return;
  reference_.read(pair.twin->table, pair.twin->column, pair.rows,
                  std::min(fed.rows(), twin_total - pair.rows), twin, reference_texts_);
  if (are_equal_and_finite(fed, twin)) return;
  for (std::size_t cell = 0, cells = twin.size(); cell < cells; ++cell) {
    // Tolerances are for measurements; ticks and flags always compare exactly.
    const bool is_real = std::holds_alternative<Reals>(fed.values);
    if (fed.is_text()
            ? texts[fed.as<Texts>()[cell]] == reference_texts_[twin.as<Texts>()[cell]]
            : agree(fed.number(cell), twin.number(cell), is_real ? tolerance_ : Tolerance())) {
      continue;
    }
    if (!pair.first) pair.first = describe(pair, fed, cell, texts);
    ++pair.first->count;
  }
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

Difference Comparison::describe(const Pair& pair, const Column& fed, std::size_t cell,
                                const TextPool& texts) {
  const auto shown = [&](const Column& column, const TextPool& pool) {
    const std::string text = cell_text(column, cell, pool);
    return column.is_text() ? Value(text).text() : text;
  };
  Difference found{.table = pair.table,
                   .column = fed.name,
                   .row = pair.rows + cell / fed.width,
                   .value = shown(fed, texts),
                   .reference = shown(pair.twin_rows, reference_texts_)};
  if (fed.row_axis == "tick") {
    const auto tick = parse_number(reference_cell(pair.table, "tick", found.row).value_or(""));
    if (tick) found.tick = static_cast<Tick>(*tick);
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

void Comparison::compare_shapes() {
  // Columns that changed in the same way share a line.
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> changes;
  for (const Pair& pair : pairs_) {
    const std::string& name = pair.layout.name;
    if (!pair.twin && reference_is_older_) {
      differences_.notes.push_back(
          fmt::format("/{}/{} is newer than the reference's format", pair.table, name));
    } else if (!pair.twin) {
      changes[{pair.table, "not in the reference"}].push_back(name);
    } else {
      const std::string ours = shape_of(pair.layout, pair.rows);
      const std::string theirs =
          shape_of(pair.twin_rows, reference_.rows(pair.twin->table, pair.twin->column));
      if (ours != theirs) changes[{pair.table, ours + ", was " + theirs}].push_back(name);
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
    const std::string names = columns.size() == 1 ? columns[0] : "{" + joined(columns, ",") + "}";
    differences_.shapes.push_back(fmt::format("/{}/{}: {}", change.first, names, change.second));
  }
}

void Comparison::finish() {
  compare_shapes();
  for (Pair& pair : pairs_) {
    if (pair.first) differences_.values.push_back(std::move(*pair.first));
  }
  std::ranges::stable_sort(differences_.values, {},
                           [](const Difference& one) { return one.tick.value_or(kNever); });
}

Differences compare(const Source& result, const Source& reference, Tolerance tolerance,
                    const Progress& progress) {
  Comparison comparison(reference, tolerance);
  replay(result, std::array<Sink*, 1>{&comparison}, progress);
  return comparison.differences();
}

}  // namespace tickproof
