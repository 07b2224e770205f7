#include "sim/analysis/audit/leeway.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/run/run.hpp"

namespace tickproof::auditing {
namespace {

/// What rounding may add up to far from the origin, in a value's own unit.
constexpr double kRounding = 1e-4;

/// Measures how much the judged columns change in a tick, where an expectation failed. A value at
/// rest is as unsure as the motion that left it there. A lone jump is no motion.
class Pace final : public Sink {
 public:
  Pace(const Expectation& expected, const Setup& setup, Tick around)
      : subject_(expected.subject()),
        around_(around),
        actors_(outline_of(setup).actors),
        columns_(expected.columns()) {}

  void write(const Block& block) override {
    const Table& states = *block.find("trajectory");
    bool judges_actors = false;
    for (std::size_t actor = 0; actor < actors_.size(); ++actor) {
      if (!matches_glob(subject_, actors_[actor])) continue;
      judges_actors = true;
      for (std::size_t row = 0; row < states.rows(); ++row) {
        see(states, actors_[actor], row, row * actors_.size() + actor);
      }
    }
    const Table& bodies = *block.find("bodies");
    for (std::size_t row = 0; !judges_actors && row < bodies.rows(); ++row) {
      const std::string& name = block.texts[bodies.at("name").as<Texts>()[row]];
      if (matches_glob(subject_, name)) see(bodies, name, row, row);
    }
  }

  /// The change in one tick, or over `rest_ticks` if the value had stopped.
  [[nodiscard]] double slack(std::size_t column, double moving_ticks, double rest_ticks) const {
    double most = 0;
    for (const auto& [name, motions] : motions_) {
      const Motion& motion = motions.at(column);
      const bool moving = motion.near > 0 && motion.ticks > 1;
      most = std::max(most, moving ? motion.near * moving_ticks : motion.fastest * rest_ticks);
    }
    return most;
  }

 private:
  struct Motion {
    std::optional<double> value;
    double step = 0;
    double near = 0;     // The greatest step onto or off the tick in question.
    double fastest = 0;  // The greatest in the last stretch of motion.
    int ticks = 0;       // That stretch's length.
  };

  void see(const Table& table, const std::string& name, std::size_t row, std::size_t cell) {
    const Tick tick = table.at("tick").as<Integers>()[row];
    if (tick > around_ + 1) return;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      Motion& motion = motions_[name].at(i);
      const double value = table.at(columns_[i]).number(cell);
      const double change = value - std::exchange(motion.value, value).value_or(value);
      double step = std::abs(columns_[i] == "yaw" ? wrap_degrees(change) : change);
      if (step < kRounding) step = 0;
      const double before = std::exchange(motion.step, step);
      if (step == 0) continue;
      motion.ticks = before > 0 ? motion.ticks + 1 : 1;
      if (motion.ticks == 2) motion.fastest = before;
      if (motion.ticks >= 2) motion.fastest = std::max(motion.fastest, step);
      if (tick >= around_) motion.near = std::max(motion.near, step);
    }
  }

  std::string subject_;
  Tick around_;
  std::vector<std::string> actors_;
  std::vector<std::string> columns_;
  std::map<std::string, std::array<Motion, 3>> motions_;
};

void widen(Expectation& expected, std::array<double, 3> slack) {
  if (expected.when == "never") std::ranges::for_each(slack, [](double& one) { one = -one; });
  if (expected.near) expected.within = expected.within.value_or(0) + slack[0];
  if (expected.min) *expected.min -= slack[0];
  if (expected.max) *expected.max += slack[0];
  for (std::size_t axis = 0; expected.inside && axis < expected.inside->min.size(); ++axis) {
    expected.inside->min[axis] -= slack.at(axis);
    expected.inside->max[axis] += slack.at(axis);
  }
}

/// Lets a moment be any within `window` of it, and spares the ends of a span.
void blur(Expectation& expected, Settings& settings, double window) {
  const Vec2 whole(0, settings.duration);
  if (expected.is_invariant()) {
    const Vec2 span = expected.during.value_or(whole);
    const double spared = std::min(window, (span.y() - span.x()) / 2);
    if (expected.during) expected.during = span + Vec2(span.x() > 0 ? spared : 0, -spared);
    return;
  }
  const double moment = expected.when.is_number() ? expected.when.number() : settings.duration;
  const Vec2 span =
      expected.when == "ever" ? expected.during.value_or(whole) : Vec2(moment, moment);
  expected.when = "ever";
  expected.during = Vec2(std::max(0.0, span.x() - window), span.y() + window);
  settings.duration += window;
}

Expectation& keep_only(Variant& variant, std::size_t expectation) {
  variant.checks_invariants = false;
  variant.scenario.expectations = {variant.scenario.expectations[expectation]};
  return variant.scenario.expectations[0];
}

}  // namespace

bool nearly_holds(Variant variant, const Failure& failure, const Leeway& leeway,
                  const Progress& progress) {
  Expectation& expected = keep_only(variant, *failure.expectation);
  Settings& settings = variant.scenario.setup.settings;
  std::array slack{kRounding, kRounding, kRounding};
  if (leeway.resampled || leeway.lag > 0) {
    Pace pace(expected, variant.scenario.setup, failure.tick.value_or(settings.last_tick()));
    trace_of(variant, progress, &pace);
    for (std::size_t i = 0; i < slack.size(); ++i) {
      slack.at(i) +=
          pace.slack(i, leeway.tick * settings.tick_rate, leeway.window() * settings.tick_rate);
    }
    blur(expected, settings, leeway.window());
  }
  widen(expected, slack);
  return !trace_of(variant, progress).verdicts[0];
}

bool holds_loosely(Variant variant, std::size_t expectation, const Leeway& leeway,
                   const Progress& progress) {
  Expectation& expected = keep_only(variant, expectation);
  const bool times_differ = leeway.resampled || leeway.lag > 0;
  if (times_differ) expected.during.reset();
  const auto loosen = [&](RowFilter& filter) {
    for (RowFilter::Number& number : filter.numbers) {
      const std::optional<Interval> wanted = Interval::of(number.wanted);
      if (!wanted) continue;
      const std::string_view column = number.column;
      const double size = std::max(std::abs(wanted->least), std::abs(wanted->most));
      const double slack = kRounding + (times_differ ? kResampledShare * size : 0);
      number.wanted = Value::List{wanted->least - slack, wanted->most + slack};
      if (times_differ && column != "value" && column != "damage") number.wanted = {};
    }
  };
  if (expected.where) loosen(*expected.where);
  if (expected.hit) loosen(*expected.hit);
  return !trace_of(variant, progress).verdicts[0];
}

}  // namespace tickproof::auditing
