#include "sim/verify/log_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "sim/base/limits.hpp"

namespace tickproof {
namespace {

Table trajectory_of(const Log& log, std::span<const Track> tracks, std::span<const double> ticks,
                    TextPool& texts) {
  Table table{.name = "trajectory",
              .columns = {{.name = "tick", .values = Integers()},
                          {.name = "time", .unit = "s"},
                          {.name = "actor", .values = Texts(), .row_axis = "actor"}}};
  for (const double tick : ticks) {
    table.columns[0].as<Integers>().push_back(static_cast<Tick>(std::floor(tick)));
    table.columns[1].as<Reals>().push_back(tick / log.clock.rate);
  }
  for (const Track& track : tracks)
    table.columns[2].as<Texts>().push_back(texts.intern(track.actor));
  for (std::size_t index = 0; index < log.columns.size(); ++index) {
    const std::string& name = log.columns[index];
    Reals values;
    values.reserve(ticks.size() * tracks.size());
    for (const double tick : ticks) {
      for (const Track& one : tracks) values.push_back(one.value_at(one.around(tick), index, name));
    }
    Column& column = table.columns.emplace_back(
        Column{.name = name, .width_axis = "actor", .width = tracks.size()});
    if (name == "grounded") {
      column.values = Bytes(values.begin(), values.end());
    } else {
      column.values = std::move(values);
    }
  }
  return table;
}

Result result_of(std::span<const Table> tables, const TextPool& texts, const Value& attributes) {
  Result result;
  result.begin(attributes);
  result.write({tables, texts});
  return result;
}

Column whole_column(const Source& result, const Place& file, const char* name, TextPool& texts) {
  const std::optional<Source::Position> at = result.locate("trajectory", name);
  if (!at || result.rows(at->table, at->column) == 0) {
    throw InputError(file, fmt::format("it has nothing in /trajectory/{}", name));
  }
  Column column = result.layout()[at->table].columns[at->column];
  result.read(at->table, at->column, 0, result.rows(at->table, at->column), column, texts);
  return column;
}

/// Adds one column to each of the tracks that has ticks.
void read_column(const Source& result, const Source::Position& at, std::size_t index, Log& run) {
  Column block = result.layout()[at.table].columns[at.column];
  const std::size_t rows = result.rows(at.table, at.column);
  const std::size_t step = 1 + kBlockCells / std::max<std::size_t>(block.width, 1);
  for (Track& track : run.tracks) {
    if (!track.ticks.empty() && (rows != track.ticks.size() || block.width != run.tracks.size())) {
      throw InputError(run.file, fmt::format("/trajectory/{} has the wrong shape", block.name));
    }
  }
  for (std::size_t first = 0; first < rows; first += step) {
    result.read(at.table, at.column, first, std::min(step, rows - first), block, run.texts);
    for (std::size_t actor = 0; actor < run.tracks.size(); ++actor) {
      Track& track = run.tracks[actor];
      for (std::size_t row = 0; !track.ticks.empty() && row < block.rows(); ++row) {
        track.values[index].push_back(block.number(row * block.width + actor));
      }
    }
  }
}

}  // namespace

Result sampled(const Log& log, std::span<const Track> tracks, std::span<const double> ticks) {
  TextPool texts;
  const std::array tables{trajectory_of(log, tracks, ticks, texts)};
  return result_of(tables, texts, Value::Map());
}

Result as_result(const Log& log, Tick last_tick, const Value& attributes) {
  const double end =
      std::clamp(std::round(log.ticks().back()), 0.0, static_cast<double>(last_tick));
  if (end * static_cast<double>(log.tracks.size()) > static_cast<double>(limits::kTicks)) {
    throw InputError(log.file, fmt::format("its ticks times its actors pass the limit of {}; if it "
                                           "does not count from 0, give --start",
                                           limits::kTicks));
  }
  std::vector<double> ticks(static_cast<std::size_t>(end) + 1);
  std::iota(ticks.begin(), ticks.end(), 0);
  TextPool texts = log.texts;
  std::vector<Table> tables{trajectory_of(log, log.tracks, ticks, texts)};
  for (const LogRows& rows : log.rows) tables.push_back(rows.until(last_tick));
  return result_of(tables, texts, attributes);
}

LogSubject subject_of(const Source& result, const Place& file) {
  const Value* rate = result.attributes().find("tick_rate");
  if (rate == nullptr || !rate->is_number() || !(rate->number() >= 1)) {
    throw InputError(file, "it has no 'tick_rate' attribute");
  }
  LogSubject subject{.clock = {rate->number()}, .columns = {}};
  TextPool texts;
  const Column actors = whole_column(result, file, "actor", texts);
  for (std::size_t i = 0; i < actors.size(); ++i) {
    subject.actors.push_back(cell_text(actors, i, texts));
  }
  for (const Column& column :
       result.layout()[result.locate("trajectory", "actor")->table].columns) {
    if (column.is_matrix() && !column.is_text()) subject.add_column(column.name);
  }
  return subject;
}

Log log_of(const Source& result, const Place& file, const Log& log) {
  const LogSubject subject = subject_of(result, file);
  Log run{.file = file, .clock = subject.clock, .columns = subject.columns};
  const Column ticks = whole_column(result, file, "tick", run.texts);
  std::set<std::string> wanted;
  for (const Track& track : log.tracks) wanted.insert(track.actor);
  for (const std::string& actor : subject.actors) {
    Track& track = run.tracks.emplace_back(Track{actor});
    track.values.resize(run.columns.size());
    if (!wanted.contains(actor)) continue;
    for (std::size_t row = 0; row < ticks.size(); ++row) track.ticks.push_back(ticks.number(row));
  }
  for (std::size_t index = 0; index < run.columns.size(); ++index) {
    if (!log.column(run.columns[index])) continue;
    read_column(result, *result.locate("trajectory", run.columns[index]), index, run);
  }
  return run;
}

}  // namespace tickproof
