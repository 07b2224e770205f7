#include "sim/verify/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.hpp"
#include "sim/verify/alignment.hpp"

namespace tickproof {

void Story::keep(const Table& table, const TextPool& texts, bool differs) {
  if (table.name == "trajectory") keep_last_states(table, texts);
  if (!can_align(table.name)) return;
  Log& log = logs_[table.name];
  if (log.rows.name.empty()) {
    log.rows.name = table.name;
    for (const Column& column : table.columns) log.rows.columns.push_back(column.layout());
  }
  if (!differs) {
    log.first_row += table.rows();
    return;
  }
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    Column& kept = log.rows.columns[c];
    const std::size_t first = kept.size();
    kept.append(table.columns[c], 0, std::min(table.columns[c].size(), kMostRows - first));
    if (!kept.is_text()) continue;
    for (TextId& id : std::span(kept.as<Texts>()).subspan(first)) id = texts_.intern(texts[id]);
  }
}

void Story::keep_last_states(const Table& trajectory, const TextPool& texts) {
  for (const Column& column : trajectory.columns) {
    if (column.name == "actor" && column.is_text()) {
      for (const TextId id : column.as<Texts>()) last_.actors.push_back(texts[id]);
    } else if (column.is_matrix() && !column.is_text() && column.size() > 0) {
      Column& last = last_.columns[column.name] = column.layout();
      last.append(column, column.size() - column.width, column.width);
    }
  }
}

Table Story::reference_rows(const Source& reference, const Log& log) {
  Table rows{.name = log.rows.name};
  for (const Column& column : log.rows.columns) {
    const std::optional<Source::Position> at = reference.locate(rows.name, column.name);
    if (!at) continue;
    Column& twin = rows.columns.emplace_back(reference.layout()[at->table].columns[at->column]);
    const std::size_t total = reference.rows(at->table, at->column);
    const std::size_t first = std::min(log.first_row, total);
    reference.read(at->table, at->column, first, std::min(total - first, kMostRows), twin, texts_);
  }
  return rows;
}

Story::LastStates Story::reference_states(const Source& reference) {
  LastStates states;
  for (const char* name : {"actor", "x", "y", "z", "health"}) {
    const std::optional<Source::Position> at = reference.locate("trajectory", name);
    const std::size_t rows = at ? reference.rows(at->table, at->column) : 0;
    if (!at || rows == 0) continue;
    Column column = reference.layout()[at->table].columns[at->column];
    const std::size_t first = column.is_text() ? 0 : rows - 1;
    reference.read(at->table, at->column, first, rows - first, column, texts_);
    if (!column.is_text()) {
      states.columns[name] = std::move(column);
      continue;
    }
    for (const TextId id : column.as<Texts>()) states.actors.push_back(texts_[id]);
  }
  return states;
}

std::string Story::ending(const LastStates& was) const {
  constexpr std::size_t kHealthsShown = 3;
  std::map<std::string_view, std::size_t> twins;
  for (std::size_t i = 0; i < was.actors.size(); ++i) twins.emplace(was.actors[i], i);
  std::vector<std::pair<double, std::string_view>> moved;
  std::vector<std::string> parts;
  bool any_in_common = false;
  for (std::size_t actor = 0; actor < last_.actors.size(); ++actor) {
    const auto twin = twins.find(last_.actors[actor]);
    if (twin == twins.end()) continue;
    // Now and before; equal where either result lacks the value.
    const auto both = [&](const char* name) -> std::pair<double, double> {
      const auto ours = last_.columns.find(name);
      const auto theirs = was.columns.find(name);
      if (ours == last_.columns.end() || theirs == was.columns.end() ||
          actor >= ours->second.size() || twin->second >= theirs->second.size()) {
        return {0, 0};
      }
      any_in_common = true;
      return {ours->second.number(actor), theirs->second.number(twin->second)};
    };
    double squared = 0;
    for (const auto& [now, before] : {both("x"), both("y"), both("z")}) {
      squared += (now - before) * (now - before);
    }
    if (squared != 0) moved.emplace_back(std::sqrt(squared), twin->first);
    if (const auto [now, before] = both("health"); now != before && parts.size() < kHealthsShown) {
      parts.push_back(fmt::format("{} has health {:.6g}, was {:.6g}", twin->first, now, before));
    }
  }
  if (!any_in_common) return {};
  std::string places = "every actor is where it was";
  if (!moved.empty()) {
    const auto& [distance, name] = *std::ranges::max_element(moved);
    const auto x = last_.columns.find("x");
    const bool has_unit = x != last_.columns.end() && !x->second.unit.empty();
    places = fmt::format("{} is {:.4g} {} from where it was", name, distance,
                         has_unit ? x->second.unit : "units");
    if (moved.size() > 1) places += fmt::format(" (the farthest of {})", moved.size());
  }
  parts.insert(parts.begin(), places);
  return "at the end: " + joined(parts, "; ");
}

void Story::tell(const Source& reference, const Tolerances& tolerances, Differences& differences) {
  for (const auto& [name, log] : logs_) {
    const Table was = reference_rows(reference, log);
    if (was.columns.empty()) continue;
    std::ranges::move(align_logs(log.rows, was, texts_, tolerances),
                      std::back_inserter(differences.log));
    if (std::max(log.rows.rows(), was.rows()) == kMostRows) {
      differences.notes.push_back(fmt::format("only {} {} were aligned", kMostRows, name));
    }
  }
  std::ranges::stable_sort(differences.log, {}, &LogChange::tick);
  differences.ending = ending(reference_states(reference));
}

}  // namespace tickproof
