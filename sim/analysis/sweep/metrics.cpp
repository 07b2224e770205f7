#include "sim/analysis/sweep/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::sweep {
namespace {

using Kind = Metric::Kind;

Kind kind_named(const std::string& function, const Place& place) {
  const std::vector<std::string> names{"end",   "min",   "max",  "mean",
                                       "count", "first", "hits", "damage"};
  const auto found = std::ranges::find(names, function);
  if (found != names.end()) return static_cast<Kind>(found - names.begin());
  throw InputError(place,
                   fmt::format("unknown function '{}'{}", function, suggestion(function, names)));
}

/// Checks the actor and the column, and takes the column's unit.
void bind_to_trajectory(Metric& metric, const Scenario& scenario, const Place& place) {
  const World world(std::make_shared<const Setup>(scenario.setup));
  try {
    static_cast<void>(world.actor_named(metric.subject, ""));
  } catch (const FieldError& error) {
    throw InputError(place, fmt::format("it {}", error.what()));
  }
  const Recording recording(world);
  std::vector<std::string> known;
  const std::span<const Table> tables = recording.tables();
  for (const Column& column : tables.front().columns) {
    if (!column.is_matrix()) continue;
    known.push_back(column.name);
    if (column.name != metric.part) continue;
    metric.unit = column.unit;
    return;
  }
  throw InputError(
      place, fmt::format("unknown column '{}'{}", metric.part, suggestion(metric.part, known)));
}

/// Checks names as those of an expectation with the same filter would be.
void check_filter(Value filter, Scenario scenario, const Place& place) {
  Expectation& expected = scenario.expectations.emplace_back();
  expected.written = filter.written_at(place);
  read_fields(filter, expected);
  check_references(scenario);
}

bool fits(const std::string& glob, const Column& column, std::size_t row, const TextPool& texts) {
  return glob.empty() || matches_glob(glob, texts[column.as<Texts>()[row]]);
}

void read_hits(const Metric& metric, const Block& block, double& value) {
  const Table& hits = *block.find("hits");
  if (hits.rows() == 0) return;
  const Column& victims = hits.at("victim");
  const auto& damage = hits.at("damage").as<Reals>();
  for (std::size_t row = 0; row < damage.size(); ++row) {
    if (fits(metric.subject, victims, row, block.texts))
      value += metric.kind == Kind::hits ? 1 : damage[row];
  }
}

}  // namespace

Metric Metric::parse(std::string name, std::string_view formula, const Scenario& scenario) {
  const Place place = Place::named(fmt::format("metric {}={}", name, formula));
  std::string_view inner = trimmed(formula);
  Metric metric{
      .name = std::move(name), .definition = std::string(inner), .unit = "1", .kind = Kind::end};
  if (const std::size_t open = inner.find('('); open != inner.npos && inner.ends_with(')')) {
    metric.kind = kind_named(std::string(trimmed(inner.substr(0, open))), place);
    inner = trimmed(inner.substr(open + 1, inner.size() - open - 2));
  }
  if (metric.kind == Kind::hits || metric.kind == Kind::damage) {
    metric.subject = inner;
    if (metric.kind == Kind::damage) metric.unit = "points";
    check_filter(Value::Map{{"hit", Value::Map{{"victim", inner}}}}, scenario, place);
    return metric;
  }
  // An actor's name may hold dots, and so may an event's detail.
  const std::size_t dot = metric.reads_trajectory() ? inner.rfind('.') : inner.find('.');
  metric.subject = inner.substr(0, dot);
  if (dot != inner.npos) metric.part = inner.substr(dot + 1);
  if (metric.reads_trajectory()) {
    if (metric.part.empty()) throw InputError(place, "name an actor's column, as in imp.health");
    bind_to_trajectory(metric, scenario, place);
    return metric;
  }
  if (metric.kind == Kind::first) metric.unit = "s";
  check_filter(
      Value::Map{{"event", metric.subject}, {"where", Value::Map{{"detail", metric.part}}}},
      scenario, place);
  return metric;
}

std::vector<Metric> builtin_metrics() {
  return {{.name = "hits", .unit = "1", .kind = Kind::hits},
          {.name = "damage", .unit = "points", .kind = Kind::damage},
          {.name = "deaths", .unit = "1", .kind = Kind::count, .subject = "death"},
          {.name = "refusals", .unit = "1", .kind = Kind::count, .subject = "refused"},
          {.name = "events", .unit = "1", .kind = Kind::count}};
}

void Meter::start(const Setup& setup) {
  setup_ = &setup;
  values_.clear();
  for (const Metric& metric : metrics_) {
    const Kind kind = metric.kind;
    const bool is_sum =
        kind == Kind::mean || kind == Kind::count || kind == Kind::hits || kind == Kind::damage;
    values_.push_back(is_sum ? 0 : std::numeric_limits<double>::quiet_NaN());
  }
}

void Meter::write(const Block& block) {
  for (std::size_t i = 0; i < metrics_.size(); ++i) {
    const Metric& metric = metrics_[i];
    if (metric.reads_trajectory()) {
      read_trajectory(metric, *block.find("trajectory"), values_[i]);
    } else if (metric.kind == Kind::count || metric.kind == Kind::first) {
      read_events(metric, block, values_[i]);
    } else if (metric.kind != Kind::external) {
      read_hits(metric, block, values_[i]);
    }
  }
}

void Meter::finish() {
  for (std::size_t i = 0; i < metrics_.size(); ++i) {
    if (metrics_[i].kind == Kind::mean)
      values_[i] /= static_cast<double>(setup_->settings.last_tick() + 1);
  }
}

void Meter::read_trajectory(const Metric& metric, const Table& trajectory, double& value) const {
  const Column& column = trajectory.at(metric.part);
  const auto actor = static_cast<std::size_t>(
      std::ranges::find(setup_->actors, metric.subject, &ActorSetup::name) -
      setup_->actors.begin());
  for (std::size_t cell = actor, end = column.size(); cell < end; cell += column.width) {
    const double now = column.number(cell);
    if (metric.kind == Kind::mean) {
      value += now;
    } else if (metric.kind == Kind::end || std::isnan(value) ||
               (metric.kind == Kind::min ? now < value : now > value)) {
      value = now;
    }
  }
}

void Meter::read_events(const Metric& metric, const Block& block, double& value) const {
  const Table& events = *block.find("events");
  const Column& kinds = events.at("kind");
  const Column& details = events.at("detail");
  for (std::size_t row = 0, rows = events.rows(); row < rows; ++row) {
    if (!fits(metric.subject, kinds, row, block.texts) ||
        !fits(metric.part, details, row, block.texts)) {
      continue;
    }
    if (metric.kind == Kind::count) {
      ++value;
    } else if (std::isnan(value)) {
      value = setup_->settings.clock().seconds(events.at("tick").as<Integers>()[row]);
    }
  }
}

}  // namespace tickproof::sweep
