#include "sim/analysis/audit/nudges.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "sim/analysis/tables.hpp"
#include "sim/base/text.hpp"
#include "sim/run/parallel.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof::auditing {
namespace {

constexpr std::size_t kMostPartsOfAParameter = 12;  // Of a long list, only the first are nudged.
constexpr std::array kLadder{0.01, 0.1, 0.5, 1.0};  // Shares of the farthest nudge.
constexpr int kHalvings = 7;

/// One number, flag or choice, in each of some uses of a mechanic, or else in the settings.
struct Knob {
  Sensitivity found;
  std::string inner_path;
  std::vector<std::size_t> uses;
  Field field;  // For its bounds and kind alone: its member is gone.
};

bool can_be_nudged(const Field& field) {
  const Shape shape = field.codec->shape;
  return shape != Shape::path && shape != Shape::table && shape != Shape::any &&
         (shape != Shape::text || field.choices.size() > 1);
}

/// "melee.combo.damage" for "melee.combo.0.damage".
std::string without_positions(const std::string& path) {
  std::vector<std::string> parts = split(path, '.');
  std::erase_if(parts, [](const std::string& part) { return parse_number(part).has_value(); });
  return joined(parts, ".");
}

void add_knobs(std::vector<Knob>& knobs, Params& params, const std::string& owner,
               const std::string& key, const std::vector<std::size_t>& uses) {
  std::map<std::string, std::size_t> parts;
  Value written = write_params(params);
  for_each_table(params, written, [&](const Fields& fields, Value& table, const std::string& at) {
    for (const Field& field : fields.all()) {
      Value* whole = table.find(field.name);
      if (whole == nullptr || !can_be_nudged(field)) continue;
      const std::string name = at + std::string(field.name);
      const std::string parameter = key + without_positions(name);
      const auto add = [&](Value& part, const std::string& path) {
        if (++parts[parameter] > kMostPartsOfAParameter) return;
        knobs.push_back({.found = Sensitivity{.path = owner + path,
                                              .parameter = parameter,
                                              .uses = std::max<std::size_t>(1, uses.size()),
                                              .value = part,
                                              .unit = std::string(field.unit)},
                         .inner_path = path,
                         .uses = uses,
                         .field = field});
      };
      for_each_item(*whole, limits::kNesting, name, add);
    }
  });
}

/// The rows of one table of actors go together, as do all who have a mechanic without asking.
std::vector<std::vector<std::size_t>> groups_of(const std::vector<MechanicSetup>& mechanics) {
  std::vector<std::vector<std::size_t>> groups;
  std::map<std::string, std::size_t> known;
  for (std::size_t index = 0; index < mechanics.size(); ++index) {
    const MechanicSetup& used = mechanics[index];
    const bool unasked = used.type->always && used.written->as<Value::Map>().empty();
    const std::string identity =
        fmt::format("{} {} {}", used.type->key, unasked ? nullptr : fmt::ptr(used.written.get()),
                    write_params(used.params()).text());
    const auto [group, is_new] = known.emplace(identity, groups.size());
    (is_new ? groups.emplace_back() : groups[group->second]).push_back(index);
  }
  return groups;
}

std::vector<Knob> knobs_of(const Setup& setup) {
  std::vector<Knob> knobs;
  Settings settings = setup.settings;
  add_knobs(knobs, settings, "", "", {});
  std::erase_if(knobs, [](const Knob& knob) {
    constexpr std::array kOfTheRun{"world", "tick_rate", "duration", "seed", "check_invariants"};
    return std::ranges::count(kOfTheRun, knob.inner_path) > 0;
  });
  for (const std::vector<std::size_t>& uses : groups_of(setup.mechanics)) {
    const MechanicSetup& first = setup.mechanics[uses.front()];
    const std::string key = first.type->key + '.';
    Cloned<Mechanic> params = *first.prototype;
    add_knobs(knobs, *params, first.name + '.' + (first.actor == kNobody ? "" : key), key, uses);
  }
  return knobs;
}

/// A tenth and double, or for a place, a direction or a zero, a fixed distance each way.
double farthest(const Knob& knob, double sign) {
  const Field& field = knob.field;
  const double value = knob.found.value.number();
  double reach =
      std::abs(value) * (sign * value < 0 && field.codec->shape != Shape::integer ? 0.9 : 1);
  if (value == 0 || field.geometry == Geometry::point || field.geometry == Geometry::yaw) {
    const bool is_small = field.unit.empty() || field.unit == "s";
    reach = field.unit == "deg" ? 45 : is_small ? 1 : 64;
  }
  return std::clamp(value + sign * reach, field.least, field.most);
}

class Nudger {
 public:
  Nudger(const Played& reference, Knob& knob, const Progress& progress)
      : reference_(reference), knob_(knob), found_(knob.found), progress_(progress) {}

  void nudge(bool margins) {
    if (found_.value.is_number()) {
      for (const double sign : {-1.0, 1.0}) {
        if (margins || found_.caught_by != Catcher::expectation) slide(sign, margins);
      }
    } else if (found_.value.is<bool>()) {
      swap_for(!found_.value.as<bool>());
    } else {
      for (const std::string& choice : knob_.field.choices) {
        if (found_.value != choice) swap_for(choice);
      }
    }
    if (!margins) found_.margins.clear();
  }

 private:
  struct Effect {
    bool changes_values = false;
    std::string flip;
  };

  /// Nothing if the scenario refuses the value.
  std::optional<Effect> effect_of(const Value& value) {
    Scenario scenario = reference_.variant.scenario;
    try {
      if (knob_.uses.empty()) set_field(scenario.setup.settings, knob_.inner_path, value);
      for (const std::size_t index : knob_.uses) {
        set_in_mechanic(scenario.setup.mechanics[index], knob_.inner_path, value);
      }
      const Trace trace = trace_of(
          {.scenario = with_overrides(std::move(scenario), {}), .checks_invariants = false},
          progress_);
      Effect effect{!first_difference(reference_.trace, trace).empty(),
                    first_flip(reference_.trace, trace)};
      if (effect.changes_values) found_.caught_by = std::max(found_.caught_by, Catcher::golden);
      if (trace.failures.size() > reference_.trace.failures.size()) {
        found_.caught_by = Catcher::expectation;
      }
      return effect;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void swap_for(const Value& value) {
    const std::optional<Effect> effect = effect_of(value);
    if (!effect) return;
    found_.margins.push_back(effect->flip.empty() ? Margin{.holds_to = value}
                                                  : Margin{found_.value, value, effect->flip});
  }

  /// Six figures, so that a margin can be typed back in as it is printed.
  [[nodiscard]] double rounded(double value) const {
    if (knob_.field.codec->shape == Shape::integer) return std::round(value);
    return parse_number(fmt::format("{:.6g}", value)).value_or(value);
  }

  void slide(double sign, bool margins) {
    const double start = found_.value.number();
    const double way = farthest(knob_, sign) - start;
    Margin& margin = found_.margins.emplace_back(Margin{.holds_to = start});
    std::vector<double> rungs;
    for (const double share : kLadder) {
      const double value = rounded(start + share * way);
      if (value != (rungs.empty() ? start : rungs.back())) rungs.push_back(value);
    }
    // Most parameters do nothing in any one scenario, which the farthest nudge alone shows.
    std::optional<Effect> effect;
    while (!rungs.empty() && !(effect = effect_of(rungs.back()))) rungs.pop_back();
    if (!effect) return;
    if (!margins || !effect->changes_values) {
      margin.holds_to = rungs.back();
      return;
    }
    for (const double value : rungs) {
      if (margin.flip.empty())
        narrow(margin, value, value == rungs.back() ? effect : effect_of(value));
    }
    for (int halving = 0; halving < kHalvings && !margin.flip.empty(); ++halving) {
      const double middle = rounded((margin.holds_to.number() + margin.flips_at.number()) / 2);
      if (margin.holds_to != middle && margin.flips_at != middle) {
        narrow(margin, middle, effect_of(middle));
      }
    }
  }

  static void narrow(Margin& margin, double value, const std::optional<Effect>& effect) {
    if (!effect) return;
    (effect->flip.empty() ? margin.holds_to : margin.flips_at) = value;
    if (!effect->flip.empty()) margin.flip = effect->flip;
  }

  const Played& reference_;
  const Knob& knob_;
  Sensitivity& found_;
  const Progress& progress_;
};

void add_parameters(std::vector<std::string>& names, Params& params, const std::string& prefix) {
  const Fields fields(params);
  for (const Field& field : fields.all()) {
    const std::string name = prefix + '.' + std::string(field.name);
    if (can_be_nudged(field)) names.push_back(name);
    if (field.codec->shape == Shape::table && std::ranges::count(name, '.') < limits::kNesting) {
      add_parameters(names, *field.codec->make_table(), name);
    }
  }
}

}  // namespace

std::vector<Sensitivity> sensitivities_of(const Played& reference, bool margins,
                                          std::size_t workers, const Progress& progress) {
  std::vector<Knob> knobs = knobs_of(reference.variant.scenario.setup);
  std::atomic<std::size_t> done = 0;
  const Progress report = [&](std::size_t /*ticks_done*/, std::size_t /*ticks*/) {
    if (progress) progress(done, knobs.size());
  };
  std::vector<Sensitivity> all(knobs.size());
  parallel_for(knobs.size(), workers, [&](std::size_t index, std::size_t /*worker*/) {
    Nudger(reference, knobs[index], report).nudge(margins);
    all[index] = std::move(knobs[index].found);
    ++done;
  });
  return all;
}

std::vector<std::string> parameters_of(const MechanicType& type) {
  std::vector<std::string> names;
  add_parameters(names, *type.make(), type.key);
  return names;
}

}  // namespace tickproof::auditing
