// A log's actors may each have rows at moments of their own, so each expectation is given a result
// made for it: of one actor, at the moments that it speaks of.
#include "sim/verify/log_judge.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/verify/judge.hpp"
#include "sim/verify/log_result.hpp"

namespace tickproof {
namespace {

class ExpectationOnLog {
 public:
  ExpectationOnLog(const Expectation& expected, const Log& log, const Outline& outline)
      : expected_(expected), log_(log), outline_(outline) {}

  [[nodiscard]] std::optional<Failure> failure() const {
    if (expected_.counts_rows()) return judge_rows();
    require_columns();
    std::optional<Failure> earliest;
    for (const Track* track : subjects()) {
      const Result result = sampled(log_, std::span(track, 1), moments(*track));
      std::optional<Failure> found = judge({result.tables(), result.texts()}, {track->actor});
      if (found && (!earliest || found->tick < earliest->tick)) earliest = std::move(found);
    }
    return earliest;
  }

 private:
  [[noreturn]] void refuse(const Place& file, std::string_view cause) const {
    throw InputError(expected_.written.place,
                     fmt::format("no data for this expectation: {} {}", file.text(), cause));
  }

  [[nodiscard]] std::optional<Failure> judge(const Block& block,
                                             std::vector<std::string> actors) const {
    Judge judge(std::span(&expected_, 1), {outline_.clock, outline_.last_tick, std::move(actors)});
    judge.write(block);
    const std::vector<Failure> failures = judge.failures();
    return failures.empty() ? std::nullopt : std::optional(failures.front());
  }

  [[nodiscard]] std::optional<Failure> judge_rows() const {
    const std::string name = expected_.hit ? "hits" : "events";
    const auto rows = std::ranges::find(log_.rows, name, [](auto& one) { return one.table.name; });
    if (rows == log_.rows.end()) refuse(log_.file, fmt::format("has no {0}; give --{0}", name));
    const Value filter =
        expected_.filter() != nullptr ? write_params(*expected_.filter()) : Value();
    for (const std::string& column : rows->lacking) {
      if (filter.find(column) != nullptr) refuse(rows->file, "has no column '" + column + "'");
    }
    const std::array tables{rows->until(outline_.last_tick)};
    return judge({tables, log_.texts}, {});
  }

  void require_columns() const {
    for (const std::string& name : expected_.columns()) {
      if (log_.column(name)) continue;
      refuse(log_.file,
             fmt::format("gives no '{}', but only {}", name, joined(log_.columns, ", ")));
    }
  }

  /// A glob must not pass on the few of its actors that were logged.
  [[nodiscard]] std::vector<const Track*> subjects() const {
    const std::string glob = expected_.subject();
    std::vector<const Track*> tracks;
    std::vector<std::string> logged;
    for (const Track& track : log_.tracks) {
      if (matches_glob(glob, logged.emplace_back(track.actor))) tracks.push_back(&track);
    }
    std::ranges::sort(logged);
    const auto refuse_actor = [&](const std::string& name) {
      refuse(log_.file, fmt::format("has no actor '{}'{}", name, suggestion(name, logged)));
    };
    for (const std::string& actor : outline_.actors) {
      if (matches_glob(glob, actor) && !std::ranges::binary_search(logged, actor)) {
        refuse_actor(actor);
      }
    }
    if (tracks.empty()) refuse_actor(glob);
    return tracks;
  }

  /// The ends of the time that it speaks of, and the track's own rows between them.
  [[nodiscard]] std::vector<double> moments(const Track& track) const {
    const Clock& clock = outline_.clock;
    const auto end = static_cast<double>(outline_.last_tick);
    Interval ticks{.least = end, .most = end};
    if (expected_.when.is_number()) {
      ticks.least = ticks.most = static_cast<double>(clock.tick_at(expected_.when.number()));
      if (ticks.least < track.ticks.front() || ticks.least > track.ticks.back()) {
        refuse(log_.file,
               fmt::format("does not have {} at {}", track.actor, moment_text(ticks.least, clock)));
      }
    } else if (expected_.is_invariant() || expected_.when == "ever") {
      const Interval during = ticks_during(expected_, clock);
      ticks = {.least = std::clamp(during.least, 0.0, end), .most = std::min(during.most, end)};
    }
    if (const auto cause = shortfall(track.ticks, ticks.least, ticks.most, clock)) {
      refuse(log_.file, fmt::format("has {}, which {}", track.actor, *cause));
    }
    std::vector<double> all{ticks.least};
    for (const double tick : track.ticks) {
      if (ticks.least < tick && tick < ticks.most) all.push_back(tick);
    }
    all.push_back(ticks.most);
    return all;
  }

  const Expectation& expected_;
  const Log& log_;
  const Outline& outline_;
};

}  // namespace

std::vector<Failure> judge_log(const Log& log, std::span<const Expectation> expectations,
                               const Outline& outline) {
  std::vector<Failure> failures;
  // Events that never came may only have been cut off.
  if (const auto cause =
          shortfall(log.ticks(), 0, static_cast<double>(outline.last_tick), outline.clock)) {
    failures.push_back({.place = log.file, .text = "this log " + *cause});
  }
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    std::optional<Failure> failure = ExpectationOnLog(expectations[i], log, outline).failure();
    if (!failure) continue;
    failure->expectation = i;
    failures.push_back(std::move(*failure));
  }
  return failures;
}

}  // namespace tickproof
