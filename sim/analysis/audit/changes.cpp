#include "sim/analysis/audit/changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "sim/analysis/audit/leeway.hpp"
#include "sim/base/text.hpp"

namespace tickproof::auditing {
namespace {

/// The nth time that something happens, in each run that has one.
struct Match {
  const std::string* what = nullptr;
  const Happening* reference = nullptr;
  const Happening* other = nullptr;
  std::size_t times_in_reference = 0;
  std::size_t times_in_other = 0;
  double time = 0;  // The earlier, in seconds.
};

std::span<const Happening> all_of(const Trace& trace, const std::string& what) {
  const auto found = trace.happenings.find(what);
  return found == trace.happenings.end() ? std::span<const Happening>() : found->second;
}

std::vector<Match> matches_of(const Trace& reference, Clock reference_clock, const Trace& other,
                              Clock other_clock) {
  std::vector<Match> matches;
  const auto add = [&](const std::string& what) {
    const auto ours = all_of(reference, what);
    const auto theirs = all_of(other, what);
    for (std::size_t nth = 0; nth < std::max(ours.size(), theirs.size()); ++nth) {
      Match match{&what, nullptr, nullptr, ours.size(), theirs.size(), kInfinity};
      if (nth < ours.size()) {
        match.reference = &ours[nth];
        match.time = reference_clock.seconds(ours[nth].tick);
      }
      if (nth < theirs.size()) {
        match.other = &theirs[nth];
        match.time = std::min(match.time, other_clock.seconds(theirs[nth].tick));
      }
      matches.push_back(match);
    }
  };
  for (const auto& [what, times] : reference.happenings) add(what);
  for (const auto& [what, times] : other.happenings) {
    if (!reference.happenings.contains(what)) add(what);
  }
  std::ranges::stable_sort(matches, {}, [](const Match& match) {
    return std::pair(match.time,
                     (match.reference != nullptr ? match.reference : match.other)->order);
  });
  return matches;
}

std::string count_text(const Match& match) {
  if (match.times_in_other == 0) return fmt::format("'{}' no longer happens", *match.what);
  if (match.times_in_reference == 0) return fmt::format("'{}' now happens", *match.what);
  return fmt::format("'{}' happens {}, not {}", *match.what, counted(match.times_in_other, "time"),
                     match.times_in_reference);
}

std::string verdict_text(const Failure& failure, bool is_new) {
  return is_new ? failure.line() : fmt::format("{}: this now holds", failure.place.text());
}

class Comparer {
 public:
  Comparer(const Played& reference, const Played& other, const Progress& progress)
      : reference_(reference),
        other_(other),
        progress_(progress),
        ours_(reference.variant.scenario.setup.settings),
        theirs_(other.variant.scenario.setup.settings),
        leeway_{.tick = 1 / std::min(ours_.tick_rate, theirs_.tick_rate),
                .resampled = ours_.tick_rate != theirs_.tick_rate} {}

  std::vector<Change> compare() {
    for (const Match& match :
         matches_of(reference_.trace, ours_.clock(), other_.trace, theirs_.clock())) {
      compare_rows(match);
    }
    const bool rows_differ = !changes_.empty();
    for (std::size_t i = 0; i < reference_.trace.verdicts.size(); ++i) {
      compare_verdicts(i, rows_differ);
    }
    if (reference_.trace.broken.empty() && !other_.trace.broken.empty()) {
      add("an invariant", other_.trace.broken);
    }
    return std::move(changes_);
  }

 private:
  void add(const std::string& outcome, std::string text) {
    if (changed_.insert(outcome).second) changes_.push_back({outcome, std::move(text)});
  }

  /// Something reported tick by tick, such as digging, comes in more parts at a higher rate.
  bool is_one_flow(const std::string& what) {
    const auto [known, is_new] = flows_.emplace(what, false);
    const auto ours = all_of(reference_.trace, what);
    const auto theirs = all_of(other_.trace, what);
    if (!is_new || !leeway_.resampled || ours.empty() || theirs.empty()) return known->second;
    const auto total = [](std::span<const Happening> parts) {
      return std::accumulate(parts.begin(), parts.end(), 0.0,
                             [](double sum, const Happening& part) { return sum + part.amount; });
    };
    const auto coincide = [&](const Happening& was, const Happening& now) {
      return std::abs(ours_.clock().seconds(was.tick) - theirs_.clock().seconds(now.tick)) <=
             leeway_.window();
    };
    known->second = coincide(ours.front(), theirs.front()) &&
                    coincide(ours.back(), theirs.back()) &&
                    std::abs(total(theirs) - total(ours)) < kResampledShare * std::abs(total(ours));
    return known->second;
  }

  void compare_rows(const Match& match) {
    constexpr double kRoundedDamage = 1e-4;
    const std::string& what = *match.what;
    if (match.times_in_reference != match.times_in_other && is_one_flow(what)) return;
    if (match.reference == nullptr || match.other == nullptr) {
      // In the other run it may be due just after the end.
      if (match.time + leeway_.window() > ours_.duration) return;
      add(what, fmt::format("{} (at {:.4g} s)", count_text(match), match.time));
      return;
    }
    const double was = ours_.clock().seconds(match.reference->tick);
    const double now = theirs_.clock().seconds(match.other->tick);
    if (std::abs(now - was) > leeway_.window()) {
      add(what, fmt::format("'{}' happens at {:.4g} s, not {:.4g} s", what, now, was));
      return;
    }
    leeway_.lag = std::max(leeway_.lag, std::abs(now - was));
    const double share = leeway_.resampled ? kResampledShare : kRoundedDamage;
    const double damage = match.reference->damage;
    if (std::abs(match.other->damage - damage) > share * std::abs(damage)) {
      add(what, fmt::format("'{}' does {:.6g} damage, not {:.6g} (at {:.4g} s)", what,
                            match.other->damage, damage, was));
    }
  }

  void compare_verdicts(std::size_t index, bool rows_differ) {
    const std::optional<Failure>& was = reference_.trace.verdicts[index];
    const std::optional<Failure>& now = other_.trace.verdicts[index];
    if (was.has_value() == now.has_value()) return;
    const Failure& failure = now ? *now : *was;
    const Variant& failing = (now ? other_ : reference_).variant;
    const Expectation& expected = failing.scenario.expectations[index];
    if (expected.counts_rows()) {
      // Counts and times have been compared row by row. Only the rows' other numbers have not.
      if (!rows_differ && !filters_by_number(expected)) return;
      if (holds_loosely(reference_.variant, index, leeway_, progress_) ==
          holds_loosely(other_.variant, index, leeway_, progress_)) {
        return;
      }
    } else if (nearly_holds(failing, failure, leeway_, progress_)) {
      return;
    }
    add(fmt::format("expectation {}", index), verdict_text(failure, now.has_value()));
  }

  static bool filters_by_number(const Expectation& expected) {
    const RowFilter* filter = expected.filter();
    return filter != nullptr &&
           std::ranges::any_of(filter->numbers, [](const RowFilter::Number& number) {
             return !number.wanted.is_null();
           });
  }

  const Played& reference_;
  const Played& other_;
  const Progress& progress_;
  const Settings& ours_;
  const Settings& theirs_;
  Leeway leeway_;
  std::vector<Change> changes_;
  std::set<std::string> changed_;
  std::map<std::string, bool> flows_;
};

}  // namespace

std::vector<Change> changes_between(const Played& reference, const Played& other,
                                    const Progress& progress) {
  return Comparer(reference, other, progress).compare();
}

std::string first_flip(const Trace& reference, const Trace& other) {
  for (const Match& match : matches_of(reference, {}, other, {})) {
    if (match.reference == nullptr || match.other == nullptr) return count_text(match);
  }
  for (std::size_t i = 0; i < reference.verdicts.size(); ++i) {
    const std::optional<Failure>& was = reference.verdicts[i];
    const std::optional<Failure>& now = other.verdicts[i];
    if (was.has_value() == now.has_value()) continue;
    return fmt::format("{} {}", (now ? now : was)->place.text(), now ? "fails" : "holds");
  }
  return {};
}

std::string first_difference(const Trace& reference, const Trace& other) {
  for (const auto& [column, digest] : reference.digests) {
    const auto twin = other.digests.find(column);
    if (twin == other.digests.end() || twin->second != digest) return column;
  }
  return {};
}

}  // namespace tickproof::auditing
