#include "sim/verify/log_comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/angles.hpp"
#include "sim/base/text.hpp"

namespace tickproof {
namespace {

using Names = std::vector<std::string>;

std::string listed(const Names& names) {
  constexpr std::size_t kShown = 12;
  const std::string first = joined(std::span(names).first(std::min(names.size(), kShown)), ", ");
  return names.size() > kShown ? fmt::format("{} and {} more", first, names.size() - kShown)
                               : first;
}

/// Between two rows a position moves evenly. Anything else may jump at any moment between them,
/// so the value there is taken to be whichever in their range is nearest to `theirs`.
double expected_value(const Track& track, const Track::Bracket& rows, std::size_t column,
                      std::string_view name, double theirs) {
  if (name == "x" || name == "y" || name == "z") return track.value_at(rows, column, name);
  const double from = track.values[column][rows.before];
  double to = track.values[column][rows.after];
  if (from == to || !std::isfinite(from + to)) return std::isfinite(from) ? to : from;
  if (name == "yaw") {
    to = from + turn_between(from, to);
    const double turned = from + turn_between(from, theirs);
    const double nearest = std::clamp(turned, std::min(from, to), std::max(from, to));
    return nearest == turned ? theirs : nearest;
  }
  return std::clamp(theirs, std::min(from, to), std::max(from, to));
}

class LogComparison {
 public:
  /// Each row of `rows` is compared with `curve` at that moment.
  LogComparison(const Log& rows, const Log& curve, bool rows_are_reference)
      : rows_(rows), curve_(curve), rows_are_reference_(rows_are_reference) {}

  Differences compare(const Tolerances& tolerances) {
    pair_actors();
    for (const auto& [ours, theirs] : pairs_) check_cover(*ours, *theirs);
    Names columns;
    for (const std::string& name : rows_.columns) {
      if (!curve_.column(name)) continue;
      columns.push_back(name);
      Tolerance tolerance = name == "grounded" ? Tolerance() : tolerances.of("trajectory", {name});
      tolerance.circular = name == "yaw";
      compare_column(name, tolerance);
    }
    if (columns.empty()) found_.shapes.emplace_back("the two have no column in common");
    std::ranges::stable_sort(found_.values, {}, &Difference::tick);
    if (!found_.values.empty()) found_.first_tick = found_.values.front().tick;
    if (!largest_.empty()) found_.ending = "largest differences: " + joined(largest_, ", ");
    note_what_was_compared(columns);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool curve_is_a_run() const { return curve_.timed_by.empty(); }

  void pair_actors() {
    std::map<std::string, const Track*> unpaired;
    for (const Track& track : rows_.tracks) unpaired[track.actor] = &track;
    Names lacking;
    for (const Track& track : curve_.tracks) {
      if (const auto twin = unpaired.extract(track.actor)) {
        pairs_.emplace_back(twin.mapped(), &track);
      } else {
        lacking.push_back(track.actor);
      }
    }
    Names extra;
    for (const auto& [name, track] : unpaired) extra.push_back(name);
    if (!lacking.empty() && !extra.empty()) {
      found_.shapes.push_back(
          fmt::format("{} has {}, but {} has {}; match their names with --rename THEIRS=OURS",
                      rows_.file.text(), listed(extra), curve_.file.text(), listed(lacking)));
      return;
    }
    // A log may follow only some of a run's actors, but two logs of one game should agree.
    Names& told = curve_is_a_run() ? found_.notes : found_.shapes;
    tell_lack(told, rows_, "actor", lacking);
    tell_lack(told, curve_, "actor", extra);
  }

  static void tell_lack(Names& told, const Log& log, std::string_view what, const Names& names) {
    if (names.empty()) return;
    told.push_back(fmt::format("{} lacks the {}{} {}", log.file.text(), what,
                               names.size() > 1 ? "s" : "", listed(names)));
  }

  void check_cover(const Track& ours, const Track& theirs) {
    const auto check = [&](const Log& log, const Track& track, const Track& other) {
      const std::optional<std::string> cause =
          shortfall(track.ticks, other.ticks.front(), other.ticks.back(), log.clock);
      if (!cause || !told_.insert(*cause).second || told_.size() > kMostShortfalls) return;
      found_.shapes.push_back(fmt::format("{}: {} {}", log.file.text(), track.actor, *cause));
    };
    check(rows_, ours, theirs);
    if (!curve_is_a_run()) check(curve_, theirs, ours);
    const auto inside =
        std::ranges::count_if(ours.ticks, [&](double t) { return spans(theirs, t); });
    compared_ += static_cast<std::size_t>(inside);
    outside_ += ours.ticks.size() - static_cast<std::size_t>(inside);
    if (inside == 0 && told_.empty()) {
      found_.shapes.push_back(fmt::format("no row of {} could be compared", ours.actor));
    }
  }

  static bool spans(const Track& track, double tick) {
    return track.ticks.front() <= tick && tick <= track.ticks.back();
  }

  void compare_column(const std::string& name, const Tolerance& tolerance) {
    const std::size_t our_column = *rows_.column(name);
    const std::size_t their_column = *curve_.column(name);
    Difference first{.table = "trajectory", .column = name, .tolerance = tolerance};
    double first_tick = kInfinity;
    double largest = 0;
    for (const auto& [ours, theirs] : pairs_) {
      for (std::size_t row = 0; row < ours->ticks.size(); ++row) {
        const double tick = ours->ticks[row];
        if (!spans(*theirs, tick)) continue;
        double value = ours->values[our_column][row];
        double reference = expected_value(*theirs, theirs->around(tick), their_column, name, value);
        if (rows_are_reference_) std::swap(value, reference);
        const double apart =
            tolerance.circular ? turn_between(reference, value) : value - reference;
        largest = std::max(largest, std::abs(apart));
        if (tolerance.admits(value, reference)) continue;
        ++first.count;
        if (tick >= first_tick) continue;
        first_tick = tick;
        first.row = row;
        first.tick = static_cast<Tick>(std::ceil(tick));
        first.subject = ours->actor;
        first.value = fmt::format("{}", value);
        first.reference = fmt::format("{}", reference);
      }
    }
    if (first.count > 0) found_.values.push_back(std::move(first));
    if (largest > 0) largest_.push_back(fmt::format("{} {:.3g}", name, largest));
  }

  void note_what_was_compared(const Names& columns) {
    Names actors;
    for (const auto& [ours, theirs] : pairs_) actors.push_back(ours->actor);
    if (!actors.empty() && !columns.empty()) {
      found_.notes.insert(
          found_.notes.begin(),
          fmt::format("compared {} of {} on {} of {}, by its '{}'", listed(columns), listed(actors),
                      counted(compared_, "row"), rows_.file.text(), rows_.timed_by));
    }
    if (outside_ > 0) {
      found_.notes.push_back(fmt::format("not compared: {} before the start or after the end of {}",
                                         counted(outside_, "row"), curve_.file.text()));
    }
    for (const auto& [log, other] : {std::pair(&rows_, &curve_), std::pair(&curve_, &rows_)}) {
      Names lacking = other->columns;
      std::erase_if(lacking, [&own = *log](auto& name) { return own.column(name).has_value(); });
      tell_lack(found_.notes, *log, "column", lacking);
      if (log->unread.empty()) continue;
      found_.notes.push_back(
          fmt::format("not read from {}: {}", log->file.text(), listed(log->unread)));
    }
  }

  static constexpr std::size_t kMostShortfalls = 6;

  const Log& rows_;
  const Log& curve_;
  bool rows_are_reference_;
  std::vector<std::pair<const Track*, const Track*>> pairs_;  // Of `rows_`, and of `curve_`.
  std::set<std::string> told_;
  std::size_t compared_ = 0;
  std::size_t outside_ = 0;
  Names largest_;
  Differences found_;
};

}  // namespace

Differences compare_logs(const Log& log, const Log& reference, const Tolerances& tolerances) {
  // Of two logs, the one with more rows interpolates better.
  const bool log_is_curve = log.timed_by.empty() || (!reference.timed_by.empty() &&
                                                     log.ticks().size() > reference.ticks().size());
  return (log_is_curve ? LogComparison(reference, log, true) : LogComparison(log, reference, false))
      .compare(tolerances);
}

}  // namespace tickproof
