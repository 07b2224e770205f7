#include "sim/verify/track.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/angles.hpp"

namespace tickproof {
namespace {

/// How far apart a log's rows may be, in ticks.
struct Pace {
  double frame = 1;  ///< At either end.
  double hitch = 1;  ///< In the middle.
};

Pace pace_of(std::span<const double> ticks, const Clock& clock) {
  constexpr double kSlowestFrame = 0.1;   // s
  constexpr double kLongestHitch = 0.35;  // s; engines cap a frame's time near a third of a second
  if (ticks.size() < 2) return {};
  std::vector<double> gaps;
  for (std::size_t i = 1; i < ticks.size(); ++i) gaps.push_back(ticks[i] - ticks[i - 1]);
  std::ranges::sort(gaps);
  const double usual = gaps[(gaps.size() - 1) / 2];
  const bool on_ticks = std::ranges::all_of(ticks, [](double t) { return t == std::floor(t); });
  const double frame = std::min(on_ticks ? usual : gaps.back(), kSlowestFrame * clock.rate);
  return {.frame = std::max(1.0, frame),
          .hitch = std::max(3 * usual, (on_ticks ? kSlowestFrame : kLongestHitch) * clock.rate)};
}

}  // namespace

Track::Bracket Track::around(double tick) const {
  const auto after =
      static_cast<std::size_t>(std::ranges::lower_bound(ticks, tick) - ticks.begin());
  if (after == ticks.size()) return {.before = after - 1, .after = after - 1};
  if (after == 0 || ticks[after] == tick) return {.before = after, .after = after};
  return {.before = after - 1,
          .after = after,
          .fraction = (tick - ticks[after - 1]) / (ticks[after] - ticks[after - 1])};
}

double Track::value_at(const Bracket& rows, std::size_t column, std::string_view name) const {
  constexpr std::array<std::string_view, 7> kEven{"x", "y", "z", "vx", "vy", "vz", "pitch"};
  const double from = values[column][rows.before];
  const double to = values[column][rows.after];
  if (rows.before == rows.after) return from;
  if (name == "yaw") return wrap_degrees(from + rows.fraction * turn_between(from, to));
  return std::ranges::count(kEven, name) > 0 ? from + rows.fraction * (to - from) : from;
}

std::optional<std::string> shortfall(std::span<const double> ticks, double first, double last,
                                     const Clock& clock) {
  const auto text = [&](double tick) { return moment_text(tick, clock); };
  const Pace pace = pace_of(ticks, clock);
  if (first < last && (ticks.front() > last || ticks.back() < first)) {
    return fmt::format("runs from {} to {}, and so has nothing from {} to {}", text(ticks.front()),
                       text(ticks.back()), text(first), text(last));
  }
  if (last - ticks.back() >= pace.frame) {
    return fmt::format("stops early: at {}, before {}", text(ticks.back()), text(last));
  }
  if (ticks.front() - first > pace.frame) {
    return fmt::format("starts late: at {}, after {}", text(ticks.front()), text(first));
  }
  for (std::size_t i = 1; i < ticks.size(); ++i) {
    if (ticks[i] - ticks[i - 1] <= pace.hitch || ticks[i] <= first || ticks[i - 1] >= last)
      continue;
    return fmt::format("has no rows between {} and {}", text(ticks[i - 1]), text(ticks[i]));
  }
  return std::nullopt;
}

std::string moment_text(double tick, const Clock& clock) {
  return fmt::format("tick {:.9g} ({:.6g} s)", std::round(tick * 100) / 100, tick / clock.rate);
}

}  // namespace tickproof
