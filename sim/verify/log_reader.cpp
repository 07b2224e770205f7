#include "sim/verify/log_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sim/base/fields.hpp"
#include "sim/base/text.hpp"
#include "sim/world/setup.hpp"

namespace tickproof {
namespace {

constexpr double kPrintedTime = 0.000'51;  // s; what rounding to milliseconds may lose

std::vector<double> flags_of(const Sheet& sheet, const std::string& column) {
  std::vector<double> flags;
  for (const std::string& cell : sheet.texts(column)) {
    const std::string word = lower_case(cell);
    const std::optional<double> number = parse_number(word);
    const bool is_set = word == "true" || word == "yes" || number == 1;
    if (!is_set && word != "false" && word != "no" && number != 0) {
      throw InputError(sheet.place(flags.size()),
                       fmt::format("'{}' must be 0, 1, true or false, not '{}'", column, cell));
    }
    flags.push_back(is_set ? 1 : 0);
  }
  return flags;
}

std::vector<std::size_t> order_of(const std::vector<double>& ticks) {
  std::vector<std::size_t> order(ticks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return ticks[row]; });
  return order;
}

class LogReader {
 public:
  LogReader(const LogFormat& format, const LogSubject& subject)
      : format_(format), subject_(subject), log_{.clock = subject.clock} {
    for (const std::string& actor : subject.actors) {
      spellings_[actor] = actor;
      spellings_.emplace(lower_case(actor), actor);
    }
  }

  Log read(const LogFiles& files) {
    read_tracks(open(files.trajectory));
    if (!files.events.empty()) {
      read_rows(open(files.events), "events", {"kind", "subject", "other", "detail"}, "value");
    }
    if (!files.hits.empty()) {
      read_rows(open(files.hits), "hits", {"attacker", "victim", "weapon", "sector"}, "damage");
    }
    format_.check_renames(their_names_);
    return std::move(log_);
  }

 private:
  ConvertedSheet open(const std::string& file) {
    Assets assets;
    ConvertedSheet sheet(given_path(file), assets, {"tick", "time"}, format_);
    their_names_.insert(their_names_.end(), sheet.headers().begin(), sheet.headers().end());
    return sheet;
  }

  /// Time decides where there are both, since the engine's ticks may not be ours. `start` and the
  /// trajectory's own clock are in the same unit, so that one comes first for the other files.
  [[nodiscard]] std::string clock_column(const Sheet& sheet) const {
    if (!log_.timed_by.empty() && sheet.has(log_.timed_by)) return log_.timed_by;
    if (!log_.timed_by.empty() && format_.start != 0) {
      throw InputError(sheet.place(), fmt::format("'start' is a {0}, but there is no column '{0}'",
                                                  log_.timed_by));
    }
    return sheet.has("time") ? "time" : "tick";
  }

  [[nodiscard]] double nearest_tick_within_rounding(double tick) const {
    const double slack = std::min(kPrintedTime * log_.clock.rate, 0.25);
    return std::abs(tick - std::round(tick)) <= slack ? std::round(tick) + 0.0 : tick;
  }

  [[nodiscard]] std::vector<double> ticks_of(const Sheet& sheet) const {
    const std::string column = clock_column(sheet);
    const double theirs = column == "time" ? 1 : format_.tick_rate.value_or(log_.clock.rate);
    std::vector<double> ticks = sheet.numbers(column);
    std::vector<double> whole;
    for (double& tick : ticks) {
      if (column == "tick" && tick != std::floor(tick)) {
        throw InputError(sheet.place(whole.size()),
                         fmt::format("'tick' must be whole, not {}; seconds go in 'time'", tick));
      }
      tick = (tick - format_.start) * (log_.clock.rate / theirs);
      if (std::abs(tick - std::round(tick)) <= Clock::kSlack) tick = std::round(tick) + 0.0;
      whole.push_back(nearest_tick_within_rounding(tick));
    }
    // A fixed step, printed with few digits, is on its ticks. A frame that is near one is not.
    const bool is_fixed = std::ranges::all_of(whole, [](double t) { return t == std::floor(t); });
    return is_fixed ? whole : ticks;
  }

  /// An actor's name as the subject spells it.
  const std::string& our_name(const std::string& theirs) {
    const auto [known, is_new] = our_names_.try_emplace(theirs);
    if (!is_new) return known->second;
    their_names_.push_back(theirs);
    known->second = format_.renamed(theirs);
    for (const std::string& spelling : {known->second, lower_case(known->second)}) {
      if (spellings_.contains(spelling)) return known->second = spellings_[spelling];
    }
    return known->second;
  }

  std::vector<std::string> actors_of(const Sheet& sheet) {
    if (sheet.has("actor")) {
      if (!format_.actor.empty()) {
        throw InputError(sheet.place(), "--actor is for a log with no 'actor' column");
      }
      std::vector<std::string> names = sheet.texts("actor");
      for (std::size_t row = 0; row < names.size(); ++row) {
        if (names[row].empty()) throw InputError(sheet.place(row), "'actor' is empty");
        names[row] = our_name(names[row]);
      }
      return names;
    }
    if (!format_.actor.empty()) return {sheet.rows(), format_.actor};
    if (subject_.actors.size() > 1) {
      throw InputError(sheet.place(),
                       fmt::format("there is no column 'actor', and the run has {}; add the "
                                   "column, or say whose log this is with --actor",
                                   counted(subject_.actors.size(), "actor")));
    }
    return {sheet.rows(), subject_.actors.empty() ? "actor" : subject_.actors[0]};
  }

  std::vector<std::vector<double>> read_columns(const Sheet& sheet) {
    std::vector<std::vector<double>> columns;
    for (const std::string& name : subject_.columns) {
      if (!sheet.has(name)) continue;
      log_.columns.push_back(name);
      columns.push_back(name == "grounded" ? flags_of(sheet, name) : sheet.numbers(name));
    }
    for (const std::string& name : sheet.columns()) {
      if (name.empty() || name == "actor" || name == "tick" || name == "time") continue;
      if (!log_.column(name)) log_.unread.push_back(sheet.label(name));
    }
    if (!columns.empty()) return columns;
    throw InputError(sheet.place(),
                     fmt::format("no column is one of {}; its columns are {}; use --rename",
                                 joined(subject_.columns, ", "), joined(sheet.headers(), ", ")));
  }

  void read_tracks(const Sheet& sheet) {
    log_.file = sheet.place();
    if (sheet.rows() == 0) throw InputError(sheet.place(), "this log has a header but no rows");
    log_.timed_by = clock_column(sheet);
    const std::vector<double> ticks = ticks_of(sheet);
    const std::vector<std::string> actors = actors_of(sheet);
    const std::vector<std::vector<double>> columns = read_columns(sheet);
    std::map<std::string, std::size_t> track_of;
    for (const std::size_t row : order_of(ticks)) {
      const auto [known, is_new] = track_of.try_emplace(actors[row], log_.tracks.size());
      if (is_new) log_.tracks.emplace_back(Track{actors[row]}).values.resize(columns.size());
      Track& track = log_.tracks[known->second];
      if (!is_new && track.ticks.back() == ticks[row]) {
        throw InputError(sheet.place(row),
                         fmt::format("'{}' has an earlier row with the same '{}'; a log holds one "
                                     "run, with an 'actor' column if it has several actors",
                                     track.actor, log_.timed_by));
      }
      track.ticks.push_back(ticks[row]);
      for (std::size_t i = 0; i < columns.size(); ++i) track.values[i].push_back(columns[i][row]);
    }
    if (format_.feet) raise_from_feet();
  }

  void raise_from_feet() {
    const std::optional<std::size_t> z = log_.column("z");
    if (!z) return;
    for (Track& track : log_.tracks) {
      const auto known = subject_.heights.find(track.actor);
      const double height = known != subject_.heights.end() ? known->second : ActorSetup().size.z();
      for (double& value : track.values[*z]) value += height / 2;
    }
  }

  void read_rows(const Sheet& sheet, const std::string& table,
                 const std::vector<std::string>& words, const std::string& amount) {
    LogRows& rows = log_.rows.emplace_back(LogRows{.file = sheet.place(), .table = {table}});
    const std::vector<double> ticks = ticks_of(sheet);
    const std::vector<std::size_t> order = order_of(ticks);
    const auto add = [&]<class Values>(const std::string& name, Values values, auto cell) {
      for (const std::size_t row : order) values.push_back(cell(row));
      rows.table.columns.push_back({.name = name, .values = std::move(values)});
    };
    // Something that happens between two ticks is in the state of the later one.
    add("tick", Integers(), [&](std::size_t row) {
      return static_cast<Tick>(std::ceil(nearest_tick_within_rounding(ticks[row])));
    });
    for (const std::string& name : words) {
      const std::vector<std::string> cells = words_of(sheet, name, rows);
      add(name, Texts(), [&](std::size_t row) { return log_.texts.intern(cells[row]); });
    }
    for (const std::string& name : std::array<std::string, 4>{amount, "x", "y", "z"}) {
      if (!sheet.has(name)) rows.lacking.push_back(name);
      const std::vector<double> cells = sheet.numbers(name, 0);
      add(name, Reals(), [&](std::size_t row) { return cells[row]; });
    }
  }

  std::vector<std::string> words_of(const Sheet& sheet, const std::string& name, LogRows& rows) {
    const bool is_kind = name == "kind";
    const std::string column = is_kind && !sheet.has("kind") ? "event" : name;
    if (is_kind && !sheet.has(column)) throw InputError(sheet.place(), "there is no column 'kind'");
    if (!sheet.has(column)) rows.lacking.push_back(name);
    std::vector<std::string> cells = sheet.texts(column);
    for (std::string& cell : cells) cell = is_kind ? lower_case(our_name(cell)) : our_name(cell);
    return cells;
  }

  const LogFormat& format_;
  const LogSubject& subject_;
  Log log_;
  std::map<std::string, std::string> spellings_;  // Our actors, also by their lower-case names.
  std::map<std::string, std::string> our_names_;  // By their name.
  std::vector<std::string> their_names_;  // Of columns and actors: all that a rename could mean.
};

}  // namespace

void LogFormat::declare(Fields& fields) {
  TableFormat::declare(fields);
  fields.add("actor", actor, "", "Whose log it is, if it has no `actor` column.");
  fields.add("tick_rate", tick_rate, "Hz", "Of its `tick` column.").between(1, limits::kTickRate);
  fields.add("start", start, "", "Its time or tick that is the run's 0.").between(-1e12, 1e12);
}

bool is_log_file(std::string_view path) {
  return std::ranges::any_of(std::array{".csv", ".tsv", ".txt", ".log"},
                             [&](const char* end) { return lower_case(path).ends_with(end); });
}

Log read_log(const LogFiles& files, const LogFormat& format, const LogSubject& subject) {
  return LogReader(format, subject).read(files);
}

}  // namespace tickproof
