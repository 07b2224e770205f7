#include "sim/analysis/hunt/drivers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/scenario/reader.hpp"

namespace tickproof::hunting {
namespace {

Place hunt_place(const Scenario& scenario, std::string_view key) {
  const Value* table = scenario.written->find("hunt");
  return table != nullptr ? table->place_of(key) : Place::named(scenario.file);
}

/// Refuses each of `wanted` that matches nothing, so that a typo cannot make a hunt come up empty.
void require_known(const Scenario& scenario, std::string_view key,
                   const std::optional<std::vector<std::string>>& wanted,
                   const std::vector<std::string>& known, std::string_view otherwise) {
  for (const std::string& glob : wanted.value_or(std::vector<std::string>())) {
    if (std::ranges::any_of(known, [&](auto& name) { return matches_glob(glob, name); })) continue;
    throw InputError(
        hunt_place(scenario, key),
        fmt::format("'{}' names '{}', which {}{}", key, glob, otherwise, suggestion(glob, known)));
  }
}

bool is_wanted(const std::optional<std::vector<std::string>>& globs, const std::string& name) {
  return !globs ||
         std::ranges::any_of(*globs, [&](auto& glob) { return matches_glob(glob, name); });
}

/// What each actor's own mechanics declare, and then what the placed and world ones do.
std::vector<std::vector<std::string>> declared_inputs(const Setup& setup) {
  std::vector<std::vector<std::string>> names(setup.actors.size() + 1);
  for (const MechanicSetup& used : setup.mechanics) {
    std::vector<std::string>& own = used.actor == kNobody ? names.back() : names[used.actor];
    own.insert(own.end(), used.type->controls.begin(), used.type->controls.end());
    for (const PressType& press : used.type->presses) own.push_back(press.name);
  }
  return names;
}

void sort_uniquely(std::vector<std::string>& names) {
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
}

Driver driver_of(const Scenario& scenario, ActorId actor, const std::vector<std::string>& inputs) {
  Driver driver{.actor = actor};
  for (const std::string& name : inputs) {
    if (!is_wanted(scenario.hunt.inputs, name)) continue;
    driver.moves |= name == "move";
    driver.turns |= name == "turn";
    driver.looks |= name == "look";
    if (const PressType* press = scenario.registry->find_press(name)) {
      driver.presses.push_back(press);
    }
  }
  return driver;
}

/// Makes up one actor's inputs for one leg, in round numbers that read well in a find.
class Player {
 public:
  Player(const Scenario& scenario, const Driver& driver, const Leg& leg, Tick end)
      : scenario_(scenario),
        driver_(driver),
        actor_(scenario.setup.actors[driver.actor]),
        leg_(leg),
        end_(end) {}

  void steer(Plan& plan) {
    if (!driver_.moves && !driver_.turns && !driver_.looks) return;
    random_ = Random(leg_.seed, actor_.name + ".steer");
    const double pace = pick(std::array{0.3, 1.0, 3.0});
    const bool keeps_course = leg_.first > 1 && chance(0.3);
    for (Tick tick = leg_.first + (keeps_course ? pause(pace) : 0); tick < end_;
         tick += pause(pace)) {
      plan.push_back(steering());
      plan.back().tick = tick;
    }
  }

  /// Each leg leaves some presses out, because one of them may mask what another would show.
  void press(Plan& plan) {
    for (const PressType* type : driver_.presses) {
      random_ = Random(leg_.seed, actor_.name + ".press." + type->name);
      const double share = std::min(0.75, 2.0 / static_cast<double>(driver_.presses.size()));
      if (!chance(share)) continue;
      const double pace = pick(std::array{0.6, 0.6, 2.0});
      for (Tick tick = leg_.first + pause(pace) - 1; tick < end_; tick += pause(pace)) {
        if (std::optional<Input> input = pressing(*type)) {
          input->tick = tick;
          plan.push_back(std::move(*input));
        }
      }
    }
  }

 private:
  bool chance(double share) { return random_.uniform() < share; }

  template <class Choices>
  Choices::value_type pick(const Choices& choices) {
    return choices[random_.below(choices.size())];
  }

  double stepped(double least, double most, double step) {
    return std::round(random_.uniform(least, most) / step) * step + 0.0;
  }

  Tick pause(double most_seconds) {
    return 1 + scenario_.setup.settings.clock().tick_at(random_.uniform(0, most_seconds));
  }

  double angle() { return wrap_degrees(stepped(-180, 180, chance(0.3) ? 45 : 1)); }

  Vec2 stick() {
    if (chance(0.08)) return Vec2::Zero();
    if (actor_.world == WorldKind::pixel) return {chance(0.5) ? 1 : -1, 0};
    if (driver_.looks && chance(0.8)) return {1, 0};
    const Vec2 way = heading(angle()) * (chance(0.2) ? random_.uniform() : 1);
    return (way * 100).array().round() / 100 + 0.0;
  }

  Input steering() {
    Input input;
    input.actor = actor_.name;
    if (driver_.moves) input.move = stick();
    if (driver_.looks) {
      const double yaw = angle();
      input.look = Vec2(yaw, chance(0.2) ? stepped(-90, 90, 5) : 0);
    }
    if (driver_.turns) input.turn = chance(driver_.looks ? 0.15 : 0.6) ? stepped(-360, 360, 15) : 0;
    return input;
  }

  double number(const Field& field) {
    constexpr double kStatedRange = 1e4;  // A wider range says nothing of what is usual.
    if (field.unit == "deg") return std::clamp(angle(), field.least, field.most);
    double least = field.least;
    double most = field.most;
    if (most - least > kStatedRange) {
      const Value usual = field.value();
      const double reach = usual.is_number() && usual.number() != 0 ? 2 * usual.number() : 5;
      least = std::max(least, -std::abs(reach));
      most = std::min(most, least < 0 ? std::abs(reach) : least + std::abs(reach));
    }
    const double parts = field.codec->shape == Shape::integer ? 1 : 20;
    return stepped(least * parts, most * parts, 1) / parts;
  }

  Value argument(const Field& field) {
    constexpr double kTargetReach = 256;  // units from where the actor starts
    const Shape shape = field.codec->shape;
    if (field.codec->list_depth > 0) return {};
    if (!field.choices.empty()) return pick(field.choices);
    if (shape == Shape::flag) return chance(0.5);
    if (shape == Shape::number || shape == Shape::integer) return number(field);
    if (shape != Shape::vec2 && shape != Shape::vec3) return {};
    Value::List parts;
    for (int axis = 0; axis < (shape == Shape::vec2 || field.is_planar ? 2 : 3); ++axis) {
      const double at = actor_.position[axis];
      parts.emplace_back(field.geometry == Geometry::point
                             ? stepped(at - kTargetReach, at + kTargetReach, 1)
                             : number(field));
    }
    return parts;
  }

  /// A press's own rules may be narrower than its fields say, so it gets several tries.
  std::optional<Input> pressing(const PressType& type) {
    constexpr int kTries = 16;
    Cloned<Params> defaults = type.arguments ? type.arguments : Cloned<Params>::make<Params>();
    const Fields fields(*defaults);
    for (int tries = 0; tries < kTries; ++tries) {
      Value table = Value::Map{{"actor", actor_.name}, {"press", type.name}, {"may_refuse", true}};
      for (const Field& field : fields.all()) {
        Value value = field.is_required || chance(0.75) ? argument(field) : Value();
        if (!value.is_null()) table.set(field.name, std::move(value));
      }
      try {
        Input input = read_input(table, *scenario_.registry);
        validate_params(input, table);
        return input;
      } catch (const InputError&) {
        continue;
      }
    }
    return std::nullopt;
  }

  const Scenario& scenario_;
  const Driver& driver_;
  const ActorSetup& actor_;
  Leg leg_;
  Tick end_;
  Random random_;
};

}  // namespace

std::vector<Driver> drivers_of(const Scenario& scenario) {
  const std::vector<ActorSetup>& actors = scenario.setup.actors;
  const std::vector<std::vector<std::string>> declared = declared_inputs(scenario.setup);
  std::vector<std::string> names;
  std::vector<std::string> usable;
  std::vector<Driver> drivers;
  for (ActorId id = 0; id < actors.size(); ++id) {
    names.push_back(actors[id].name);
    const bool is_driven = scenario.hunt.actors ? is_wanted(scenario.hunt.actors, actors[id].name)
                                                : std::ranges::count(declared[id], "move") > 0;
    if (!is_driven) continue;
    std::vector<std::string> inputs = declared[id];
    inputs.insert(inputs.end(), declared.back().begin(), declared.back().end());
    sort_uniquely(inputs);
    usable.insert(usable.end(), inputs.begin(), inputs.end());
    Driver driver = driver_of(scenario, id, inputs);
    if (driver.moves || driver.turns || driver.looks || !driver.presses.empty()) {
      drivers.push_back(std::move(driver));
    }
  }
  sort_uniquely(usable);
  require_known(scenario, "actors", scenario.hunt.actors, names, "is no actor");
  require_known(scenario, "inputs", scenario.hunt.inputs, usable, "no driven actor has");
  if (drivers.empty()) {
    throw InputError(hunt_place(scenario, "actors"),
                     "there is nobody to drive: give an actor a movement mechanic, or list in "
                     "[hunt] 'actors' one whose mechanics take inputs");
  }
  std::ranges::sort(drivers, {}, [&](const Driver& one) -> auto& { return names[one.actor]; });
  return drivers;
}

Plan plan_of(const Scenario& scenario, std::span<const Driver> drivers, std::span<const Leg> legs) {
  Plan plan;
  for (const Driver& driver : drivers) {
    const auto first = std::ssize(plan);
    for (std::size_t i = 0; i < legs.size(); ++i) {
      const Tick end =
          i + 1 < legs.size() ? legs[i + 1].first : scenario.setup.settings.last_tick() + 1;
      Player player(scenario, driver, legs[i], end);
      player.steer(plan);
      player.press(plan);
    }
    std::ranges::stable_sort(plan.begin() + first, plan.end(), {}, &Input::tick);
  }
  return plan;
}

}  // namespace tickproof::hunting
