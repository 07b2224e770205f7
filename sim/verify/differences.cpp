#include "sim/verify/differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "sim/base/text.hpp"

namespace tickproof {
namespace {

using Kind = LogChange::Kind;
using Lines = std::vector<std::string>;

constexpr std::size_t kShown = 6;
constexpr std::size_t kReported = 1000;

/// A change, standing also for later ones of the same sort.
struct Told {
  const LogChange* change = nullptr;
  std::size_t alike = 0;
};

/// One early delay makes all that follows late, and one nudge moves every later event a little.
std::vector<Told> fold_repeats(const std::vector<LogChange>& log) {
  std::vector<Told> told;
  std::map<Tick, std::size_t> by_shift;
  for (const LogChange& change : log) {
    if (!change.is_outcome && (log.size() > kShown || change.kind == Kind::renumbered)) {
      const auto [first, is_new] = by_shift.emplace(change.shift, told.size());
      if (!is_new) {
        ++told[first->second].alike;
        continue;
      }
    }
    told.push_back({&change});
  }
  return told;
}

void add_log_lines(const std::vector<LogChange>& log, Lines& lines) {
  std::vector<Told> told = fold_repeats(log);
  if (told.size() > kShown) {  // The first stays, and outcomes go before the rest.
    std::stable_partition(told.begin() + 1, told.end(),
                          [](const Told& one) { return one.change->is_outcome; });
    told.resize(kShown);
    std::ranges::sort(told, {}, &Told::change);
  }
  std::size_t untold = log.size();
  for (const auto& [change, alike] : told) {
    std::string& line = lines.emplace_back(fmt::format("tick {}: {}", change->tick, change->text));
    if (alike > 0) {
      line += fmt::format(" ({} more {})", alike,
                          change->shift == 0 ? "with other numbers" : "moved as much");
    }
    untold -= 1 + alike;
  }
  if (untold > 0) lines.push_back(fmt::format("and {} more in events and hits", untold));
}

/// Rows that the alignment has told of. Row by row, one insertion would change all that follow.
bool is_aligned(const Differences& all, std::string_view table) {
  return std::ranges::any_of(all.log, [&](const LogChange& one) { return one.table == table; });
}

/// The first difference of each table, and of the trajectory, which other columns follow.
void add_value_lines(const Differences& all, Lines& lines) {
  const bool names_no_column = !all.log.empty() && all.log.front().kind == Kind::replaced;
  std::set<std::string> tables;
  Lines other_states;
  std::ptrdiff_t after_state = 0;
  for (const Difference& one : all.values) {
    const bool is_state = one.table == "trajectory";
    if (one.tick && !tables.insert(one.table).second) {
      if (is_state) other_states.push_back(fmt::format("{} from tick {}", one.column, *one.tick));
    } else if (one.tick && is_state) {
      lines.push_back("first state that differs: " + one.line());
      after_state = std::ssize(lines);
    } else if (!one.tick || !is_aligned(all, one.table) ||
               (names_no_column && &one == all.values.data())) {
      lines.push_back(one.line());
    }
  }
  if (other_states.empty()) return;
  lines.insert(lines.begin() + after_state, "also " + joined(other_states, ", "));
}

Value optional_tick(const std::optional<Tick>& tick) { return tick ? Value(*tick) : Value(); }

Value::List log_report(std::span<const LogChange> log) {
  constexpr std::array kKinds{"added", "removed", "replaced", "moved", "renumbered"};
  Value::List listed;
  for (const LogChange& one : log.first(std::min(log.size(), kReported))) {
    Value& entry = listed.emplace_back();
    entry.set("kind", kKinds.at(static_cast<std::size_t>(one.kind)));
    entry.set("table", one.table);
    entry.set("tick", one.tick);
    entry.set("shift", one.shift);
    entry.set("subject", one.subject);
    entry.set("text", one.text);
  }
  return listed;
}

}  // namespace

std::string Difference::line() const {
  if (!region.empty()) {
    return fmt::format("/{}/{}: {} {}, in {}; the first is {}, was {}", table, column,
                       counted(count, cell), count == 1 ? "differs" : "differ", region, value,
                       reference);
  }
  const std::string when = tick ? fmt::format("tick {}: ", *tick) : "";
  const std::string what = table == "trajectory" && !subject.empty()
                               ? fmt::format("{}.{}", subject, column)
                               : fmt::format("/{}/{} in row {}{}", table, column, row,
                                             subject.empty() ? "" : " (" + subject + ")");
  const std::string more = count > 1 ? fmt::format(" ({} values differ)", count) : "";
  return fmt::format("{}{} is {}, was {}{}", when, what, value, reference, more);
}

Severity Differences::severity() const {
  if (same()) return Severity::none;
  const auto is_health = [](const Difference& one) { return one.column == "health"; };
  const auto is_moved = [](const LogChange& one) { return one.kind == Kind::moved; };
  if (std::ranges::any_of(log, &LogChange::is_outcome)) return Severity::outcome;
  if (std::ranges::any_of(log, is_moved)) return Severity::timing;
  return std::ranges::any_of(values, is_health) ? Severity::outcome : Severity::values;
}

bool Differences::explained() const {
  return causes && std::ranges::any_of(*causes, &Cause::explains);
}

Lines Differences::cause_lines() const {
  if (!causes) return {};
  Lines lines;
  if (!explained()) lines.emplace_back("unexplained: no parameter, default or input file changed");
  for (const Cause& cause : std::span(*causes).first(std::min(causes->size(), kShown))) {
    lines.push_back(cause.text);
  }
  if (causes->size() > kShown) {
    lines.push_back(fmt::format("and {} more in the scenario", causes->size() - kShown));
  }
  return lines;
}

Lines Differences::effect_lines() const {
  Lines lines;
  add_log_lines(log, lines);
  add_value_lines(*this, lines);
  for (const std::string& shape : shapes) {
    // "/events: 9 rows, was 8 rows"
    if (!is_aligned(*this, shape.substr(1, shape.find(':') - 1))) lines.push_back(shape);
  }
  if (!ending.empty()) lines.push_back(ending);
  for (const std::string& note : notes) lines.push_back("note: " + note);
  return lines;
}

Lines Differences::lines() const {
  Lines all = cause_lines();
  std::ranges::move(effect_lines(), std::back_inserter(all));
  return all;
}

Value Differences::report() const {
  constexpr std::array kSeverities{"outcome", "timing", "values", "none"};
  Value::List listed;
  for (const Difference& one : values) {
    listed.emplace_back(Value::Map{{"table", one.table},
                                   {"column", one.column},
                                   {"row", one.row},
                                   {"tick", optional_tick(one.tick)},
                                   {"subject", one.subject},
                                   {"value", one.value},
                                   {"reference", one.reference},
                                   {"count", one.count},
                                   {"region", one.region},
                                   {"atol", one.tolerance.absolute},
                                   {"rtol", one.tolerance.relative}});
  }
  Value::List cause_texts;
  for (const Cause& cause : causes.value_or(std::vector<Cause>())) {
    cause_texts.emplace_back(cause.text);
  }
  return Value::Map{{"same", same()},
                    {"severity", kSeverities.at(static_cast<std::size_t>(severity()))},
                    {"first_tick", optional_tick(first_tick)},
                    {"explained", explained()},
                    {"causes", cause_texts},
                    {"changes", log_report(log)},
                    {"change_count", log.size()},
                    {"values", listed},
                    {"shapes", Value::List(shapes.begin(), shapes.end())},
                    {"ending", ending},
                    {"notes", Value::List(notes.begin(), notes.end())}};
}

}  // namespace tickproof
