// Checking a sweep before anything runs. running.cpp runs it.
#include "sim/analysis/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/analysis/sweep/point_scenarios.hpp"
#include "sim/base/text.hpp"
#include "sim/scenario/document.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof::sweep {
namespace {

/// The positions of the values worth checking. Ranges are intervals, so in a long list of numbers
/// these are the least, the greatest, and the first that is not finite or not whole.
std::set<std::size_t> telling_positions(const Varied& varied) {
  constexpr std::size_t kShortList = 256;
  std::set<std::size_t> found;
  std::visit(
      [&]<class T>(const std::vector<T>& items) {
        const auto note = [&](auto at) {
          if (at != items.end()) found.insert(static_cast<std::size_t>(at - items.begin()));
        };
        if constexpr (std::is_arithmetic_v<T>) {
          if (items.size() > kShortList) {
            note(std::ranges::min_element(items));
            note(std::ranges::max_element(items));
            note(std::ranges::find_if(items, [](T one) { return !std::isfinite(one); }));
            note(std::ranges::find_if(items, [](T one) { return std::fmod(one, 1) != 0; }));
            return;
          }
        }
        std::set<std::string> seen;
        for (auto at = items.begin(); at != items.end(); ++at) {
          if (seen.insert(Value(*at).text()).second) note(at);
        }
      },
      varied.values);
  return found;
}

/// Whether it is right as far as can be told from it alone: by its path, its type and its range.
/// Of a text that says little, since it may name a file, a node or an actor.
bool is_number_in_range(Scenario scenario, const Override& change) {
  if (change.value.text().find('"') != std::string::npos) return false;
  try {
    apply_override(scenario, change);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

std::string text_at(const Value& identity, std::string_view key) {
  const Value* found = identity.find(key);
  if (found != nullptr && found->is<std::string>()) return found->as<std::string>();
  throw InputError(fmt::format("this is not a point of a sweep: it has no attribute '{}'", key));
}

Value::Map table_at(const Value& identity, const std::string& key) {
  return parse_toml(text_at(identity, key), key).as<Value::Map>();
}

}  // namespace

Sweep::Sweep(Scenario scenario, Plan plan, std::vector<Metric> metrics, const Fingerprints& code)
    : scenario_(std::move(scenario)),
      plan_(std::move(plan)),
      metrics_(builtin_metrics()),
      assets_(scenario_.assets) {
  metrics_.insert(metrics_.end(), metrics.begin(), metrics.end());
  check_values();
  check_names();
  identify(std::move(metrics), code);
}

void Sweep::identify(std::vector<Metric> given, const Fingerprints& code) {
  const Value base = provenance(scenario_);
  for (const char* key : {"tickproof_version", "scenario", "overrides"})
    identity_.set(key, *base.find(key));
  const auto& digests = assets_.digests();
  identity_.set("digests", toml_document(Value::Map(digests.begin(), digests.end())));
  identity_.set("paths", toml_document(plan_.encodings()));
  identity_.set("points", plan_.digest());
  std::ranges::sort(given, {}, &Metric::name);
  Value::Map formulas;
  Value::Map functions;
  for (const Metric& metric : given) {
    const bool is_function = metric.kind == Metric::Kind::external;
    formulas.emplace_back(metric.name, is_function ? "a function" : metric.definition);
    if (is_function) functions.emplace_back(metric.name, metric.definition);
  }
  identity_.set("metrics", toml_document(formulas));
  if (!functions.empty()) identity_.set("functions", toml_document(functions));
  Value in_use = Value::Map();
  for (const MechanicSetup& used : scenario_.setup.mechanics) {
    if (code.contains(used.type->key)) in_use.set(used.type->key, code.at(used.type->key));
  }
  identity_.set("mechanics", toml_document(in_use));
}

void Sweep::check_names() const {
  std::set<std::string> taken{"point", "done", "passed", "failure", "error"};
  for (const Varied& varied : plan_.paths()) taken.insert(varied.path);
  for (const Metric& metric : metrics_) {
    if (trimmed(metric.name).empty()) throw InputError("a metric needs a name");
    if (taken.insert(metric.name).second) continue;
    throw InputError(
        fmt::format("a metric cannot be named '{}': the sweep already has that", metric.name));
  }
}

void Sweep::check_values() {
  PointScenarios scenarios(scenario_, plan_);
  for (std::size_t path = 0; path < plan_.paths().size(); ++path) {
    for (const std::size_t position : telling_positions(plan_.paths()[path])) {
      try {
        assets_.include(scenarios.at(plan_.point_with(path, position, 0)).assets);
      } catch (const InputError&) {
        refuse_if_it_fits_nowhere(path, position);
      }
    }
  }
}

/// A value that only clashes with another, as an input's `at` may with its `until`, is no mistake:
/// those points are recorded as errors, and the rest go on.
void Sweep::refuse_if_it_fits_nowhere(std::size_t path, std::size_t position) {
  constexpr std::size_t kMostTries = 256;
  const Override change = plan_.change(path, plan_.point_with(path, position, 0));
  if (is_number_in_range(scenario_, change)) return;
  const std::size_t points = plan_.points_per_value(path);
  const std::size_t tries = std::min(points, kMostTries);
  for (std::size_t i = 1; i < tries; ++i) {
    const std::size_t point = plan_.point_with(path, position, i * (points - 1) / (tries - 1));
    try {
      assets_.include(with_overrides(scenario_, plan_.changes(point)).assets);
      return;
    } catch (const InputError&) {
      continue;
    }
  }
  assets_.include(with_overrides(scenario_, std::span(&change, 1)).assets);
}

Scenario scenario_of_point(const std::string& file, std::shared_ptr<const Registry> registry,
                           const Value& identity, const Value& coordinates) {
  std::vector<Override> changes;
  for (auto& [path, value] : table_at(identity, "overrides")) changes.emplace_back(path, value);
  Scenario scenario = load_scenario(file, std::move(registry), changes);
  const auto refuse = [&](const std::string& what) {
    throw InputError(
        fmt::format("{} has changed since the sweep, so this would be another run", what));
  };
  if (toml_document(resolved(scenario)) != text_at(identity, "scenario")) refuse(file);
  changes.clear();
  for (const auto& [path, encoding] : table_at(identity, "paths")) {
    const Value* value = coordinates.find(path);
    if (value == nullptr)
      throw InputError(fmt::format("select one point first: there is no single '{}'", path));
    const bool is_toml = encoding == "toml" && value->is<std::string>();
    changes.emplace_back(path, is_toml ? parse_value(value->as<std::string>()) : *value);
  }
  scenario = with_overrides(std::move(scenario), changes);
  const Value digests = table_at(identity, "digests");
  for (const auto& [path, digest] : scenario.assets.digests()) {
    const Value* then = digests.find(path);
    if (then != nullptr && *then != digest) refuse(path);
  }
  return scenario;
}

}  // namespace tickproof::sweep
