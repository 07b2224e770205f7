#include "sim/analysis/audit/reruns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/analysis/audit/edits.hpp"
#include "sim/base/text.hpp"
#include "sim/run/parallel.hpp"

namespace tickproof::auditing {
namespace {

// Single precision keeps 1/16 of a unit out here, and a double 1e-10.
const Vec3 kFarAway{1'000'000, -1'000'000, 1'000'000};

constexpr const char* kRunning = "running";  // The outcome of a rerun that ends in an error.
constexpr std::string_view kRounding = "tick rounding";

/// One way of changing a scenario that should change no outcome.
struct Disguise {
  std::string kind;
  std::string name;
  bool Exemptions::* exemption = nullptr;
  std::optional<double> rate;
  Placement placement;
  bool reorders = false;
  bool forks = false;

  [[nodiscard]] Variant applied(Scenario scenario) const {
    if (rate) scenario = at_tick_rate(std::move(scenario), *rate);
    if (!placement.is_identity()) scenario = placed(std::move(scenario), placement);
    if (reorders) scenario = reordered(std::move(scenario));
    return {.scenario = std::move(scenario), .placement = placement, .forked = forks};
  }
};

std::vector<Disguise> disguises_of(double own_rate, std::vector<double> rates) {
  rates.insert(rates.begin(), {own_rate / 2, own_rate * 2});
  std::vector<Disguise> all;
  for (const double rate : rates) {
    if (rate == own_rate || std::ranges::count(all, rate, &Disguise::rate) > 0) continue;
    all.push_back({"tick_rate", fmt::format("at {} Hz", rate), &Exemptions::tick_rate, rate});
  }
  all.push_back({"mirroring", "mirrored in x", &Exemptions::mirroring, {}, {.mirrored_axis = 0}});
  all.push_back({"mirroring", "mirrored in y", &Exemptions::mirroring, {}, {.mirrored_axis = 1}});
  all.push_back({"moving", "moved far away", &Exemptions::moving, {}, {.offset = kFarAway}});
  all.push_back({"actor_order", "reordered", &Exemptions::actor_order, {}, {}, true});
  all.push_back({.kind = "fork", .name = "forked", .forks = true});
  return all;
}

bool reads_a_file(const MechanicSetup& used) {
  const Fields fields(const_cast<Mechanic&>(used.params()));  // Declaring changes nothing.
  return std::ranges::any_of(fields.all(), [](const Field& field) {
    return field.codec->shape == Shape::path && !field.value().is_null();
  });
}

/// A weapon that everyone has, and nobody uses, excuses nothing.
bool lies_idle(const MechanicType& type, const Setup& setup) {
  if (type.scope != Scope::world || !type.always || type.presses.empty()) return false;
  const auto presses_it = [&](const Input& input) {
    return input.press && type.find_press(*input.press) != nullptr;
  };
  return std::ranges::none_of(setup.inputs, [&](const Input& input) {
    return input.rows ? std::ranges::any_of(*input.rows, presses_it) : presses_it(input);
  });
}

class Examiner {
 public:
  Examiner(const Played& reference, const Disguise& disguise, const Progress& progress)
      : reference_(reference),
        scenario_(reference.variant.scenario),
        disguise_(disguise),
        progress_(progress),
        rerun_{.kind = disguise.kind, .name = disguise.name} {}

  Rerun examine() {
    std::optional<Variant> variant = disguised();
    if (!variant) return rerun_;
    std::vector<Change> changes = changes_from(reference_, std::move(*variant));
    if (!changes.empty()) excuse_exempt(changes);
    if (!changes.empty() && disguise_.rate) excuse_rounding(changes);
    if (disguise_.rate) excuse_phase(changes);
    for (Change& change : changes) rerun_.findings.push_back(std::move(change.text));
    return rerun_;
  }

 private:
  std::optional<Variant> disguised() {
    const Settings& settings = scenario_.setup.settings;
    const double rate = disguise_.rate.value_or(settings.tick_rate);
    if (rate < 1 || rate > limits::kTickRate || rate * settings.duration > limits::kTicks) {
      return skip("that rate is past the limits");
    }
    for (const MechanicSetup& used : scenario_.setup.mechanics) {
      // The world's own mechanics cannot be taken out to see what is left.
      if (used.type->scope != Scope::world || !is_exempt(used)) continue;
      return skip(fmt::format("exempt ({})", used.type->key));
    }
    try {
      return disguise_.applied(scenario_);
    } catch (const InputError& error) {
      return skip(error.what());
    }
  }

  std::nullopt_t skip(std::string why) {
    rerun_.skipped = true;
    rerun_.notes.push_back(std::move(why));
    return std::nullopt;
  }

  [[nodiscard]] Played play(Variant variant) const {
    Trace trace = trace_of(variant, progress_);
    return {std::move(variant), std::move(trace)};
  }

  [[nodiscard]] std::vector<Change> changes_from(const Played& reference, Variant variant) const {
    try {
      const Played other = play(std::move(variant));
      std::vector<Change> changes = changes_between(reference, other, progress_);
      const std::string column = first_difference(reference.trace, other.trace);
      if ((disguise_.reorders || disguise_.forks) && !column.empty()) {
        changes.push_back({"values", fmt::format("recorded values differ, as in {}", column)});
      }
      return changes;
    } catch (const InputError& error) {
      return {{kRunning, fmt::format("it no longer runs: {}", error.what())}};
    }
  }

  /// Moves to the notes each change that is not among those `remaining`.
  void excuse(std::vector<Change>& changes, const std::vector<Change>& remaining,
              std::string_view why) {
    if (std::ranges::count(remaining, kRunning, &Change::outcome) > 0) return;
    std::erase_if(changes, [&](const Change& change) {
      if (std::ranges::count(remaining, change.outcome, &Change::outcome) > 0) return false;
      rerun_.notes.push_back(fmt::format("{}: {}", why, change.text));
      return true;
    });
  }

  /// A model is neither mirrored nor moved, so whatever reads one is exempt from both.
  [[nodiscard]] bool is_exempt(const MechanicSetup& used) const {
    if (disguise_.exemption == nullptr) return false;
    const bool asks = used.type->exempt.*disguise_.exemption ||
                      (!disguise_.placement.is_identity() && reads_a_file(used));
    return asks && !lies_idle(*used.type, scenario_.setup);
  }

  /// Only what still changes with the exempt mechanics taken out is a finding.
  void excuse_exempt(std::vector<Change>& changes) {
    std::vector<std::string> keys;
    for (const MechanicSetup& used : scenario_.setup.mechanics) {
      const std::string& key = used.type->key;
      if (std::ranges::count(keys, key) == 0 && is_exempt(used)) keys.push_back(key);
    }
    if (keys.empty()) return;
    std::vector<Change> remaining;
    try {
      const Scenario rest = without(scenario_, keys);
      remaining = changes_from(play({rest}), disguise_.applied(rest));
    } catch (const InputError&) {
      remaining.clear();  // The scenario cannot do without them.
    }
    excuse(changes, remaining, fmt::format("exempt ({})", joined(keys, ", ")));
  }

  /// A change is only rounding if it goes once every time is a whole number of the longer tick, or
  /// once inputs come that much sooner or later.
  void excuse_rounding(std::vector<Change>& changes) {
    constexpr std::size_t kMostShiftedAlone = 16;
    const Clock coarse{std::min(*disguise_.rate, scenario_.setup.settings.tick_rate)};
    const auto try_shifting = [&](const Played& reference, const auto& is_shifted) {
      for (const double seconds : {coarse.dt(), -coarse.dt(), coarse.dt() / 2, -coarse.dt() / 2}) {
        if (changes.empty()) return;
        Variant variant = disguise_.applied(reference.variant.scenario);
        if (!shift(variant.scenario.setup, seconds, is_shifted)) return;
        excuse(changes, changes_from(reference, std::move(variant)), kRounding);
      }
    };
    const auto waits = [](const Input& input, std::size_t) { return input.after.has_value(); };
    try {
      const Played even = play({snapped(scenario_, coarse)});
      excuse(changes, changes_from(even, disguise_.applied(even.variant.scenario)), kRounding);
      try_shifting(even, waits);
    } catch (const InputError&) {
      rerun_.notes.emplace_back("its times could not be rounded to whole ticks for comparison");
    }
    try_shifting(reference_, [](const Input&, std::size_t) { return true; });
    for (std::size_t alone = 0; alone < kMostShiftedAlone; ++alone) {
      try_shifting(reference_, [&](const Input&, std::size_t nth) { return nth == alone; });
    }
  }

  /// Where in a tick a contact falls can decide a bounce. A rate that is slightly off changes that,
  /// and leaves any true dependence on the rate.
  void excuse_phase(std::vector<Change>& changes) {
    for (const double share : {1.01, 0.99, 1.02, 0.98, 1.03, 0.97}) {
      if (changes.empty()) return;
      const Variant nearby{at_tick_rate(scenario_, *disguise_.rate * share)};
      excuse(changes, changes_from(reference_, nearby), kRounding);
    }
  }

  static bool shift(Setup& setup, double seconds,
                    const std::function<bool(const Input&, std::size_t)>& is_shifted) {
    std::size_t nth = 0;
    bool any = false;
    edit_inputs(setup, [&](Input& input) {
      if (!is_shifted(input, nth++)) return;
      input.at = std::max(0.0, input.at.value_or(0) + seconds);
      if (input.until) *input.until += seconds;
      any = true;
    });
    return any;
  }

  const Played& reference_;
  const Scenario& scenario_;
  const Disguise& disguise_;
  const Progress& progress_;
  Rerun rerun_;
};

}  // namespace

std::vector<Rerun> reruns_of(const Played& reference, std::vector<double> rates,
                             std::size_t workers, const Progress& progress) {
  const std::vector<Disguise> disguises =
      disguises_of(reference.variant.scenario.setup.settings.tick_rate, std::move(rates));
  std::vector<Rerun> reruns(disguises.size());
  parallel_for(disguises.size(), workers, [&](std::size_t index, std::size_t /*worker*/) {
    reruns[index] = Examiner(reference, disguises[index], progress).examine();
  });
  return reruns;
}

}  // namespace tickproof::auditing
