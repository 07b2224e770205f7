#include <algorithm>
#include <map>

#include "sim/analysis/hunt/search.hpp"

namespace tickproof::hunting {
namespace {

constexpr int kMostReplays = 3000;

bool steers(const Input& input) { return input.move || input.look || input.turn; }

/// Takes `count` ticks out of the plan, from `first` on, with any presses in them.
void cut_ticks(Plan& plan, Tick first, Tick count) {
  std::erase_if(plan, [&](const Input& input) {
    return input.press && *input.tick >= first && *input.tick < first + count;
  });
  for (Input& input : plan) {
    if (*input.tick >= first) input.tick = std::max(first, *input.tick - count);
  }
}

class Shrinker {
 public:
  Shrinker(const Trial& trial, Catch caught) : trial_(trial), best_(std::move(caught)) {}

  Catch shrink() {
    drop_late_inputs();
    drop_inputs();
    std::ranges::stable_sort(best_.plan, {}, &Input::tick);
    for (std::size_t before = 0; before != best_.plan.size();) {
      before = best_.plan.size();
      straighten();
      hasten();
      drop_inputs();
    }
    simplify();
    return best_;
  }

 private:
  /// Keeps `plan` if it breaks the same thing.
  bool improves(Plan plan) {
    if (++replays_ > kMostReplays) return false;
    const std::optional<Breach> breach = trial_.play(plan);
    if (!breach || !breach->is_like(best_.breach)) return false;
    best_ = {std::move(plan), *breach};
    drop_late_inputs();
    return true;
  }

  void drop_late_inputs() {
    std::erase_if(best_.plan, [&](const Input& input) { return *input.tick > best_.breach.tick; });
  }

  /// Halves first, then quarters, and so on down to single inputs.
  void drop_inputs() {
    for (auto span = std::ssize(best_.plan); span > 0;) {
      span = (span + 1) / 2;
      for (auto end = std::ssize(best_.plan); end > 0 && replays_ < kMostReplays;) {
        const auto begin = std::max<std::ptrdiff_t>(0, end - span);
        Plan plan = best_.plan;
        plan.erase(plan.begin() + begin, plan.begin() + end);
        improves(std::move(plan));
        end = std::min(begin, std::ssize(best_.plan));
      }
      if (span == 1) return;
    }
  }

  /// The actor just before each of its turns of course, and at the breach.
  [[nodiscard]] std::map<Tick, Actor> waypoints(const std::string& name) const {
    std::map<Tick, Actor> states;
    states[best_.breach.tick];
    for (const Input& input : best_.plan) {
      if (input.actor == name && steers(input)) states[*input.tick - 1];
    }
    (void)trial_.play(best_.plan, [&](const World& world) {
      const auto state = states.find(world.tick());
      if (state != states.end()) state->second = world.actor(*world.find_actor(name));
    });
    std::erase_if(states, [](const auto& state) { return !state.second.walk_speed; });
    return states;
  }

  /// Replaces a wandering stretch with one straight walk to the same place.
  void straighten() {
    for (std::size_t from = 0; from < best_.plan.size() && replays_ < kMostReplays; ++from) {
      const Input start = best_.plan[from];
      if (!start.move) continue;
      const std::map<Tick, Actor> states = waypoints(start.actor);
      const auto origin = states.find(*start.tick - 1);
      if (origin == states.end() || std::next(origin) == states.end()) continue;
      for (auto goal = std::prev(states.end()); goal != std::next(origin); --goal) {
        if (walks_straight(from, origin->second, goal->second, goal->first)) break;
      }
    }
  }

  bool walks_straight(std::size_t from, const Actor& origin, const Actor& goal, Tick arrival) {
    const Vec2 way = flat(goal.position - origin.position);
    if (*origin.walk_speed <= 0) return false;
    Plan plan = best_.plan;
    Input& walk = plan[from];
    const double yaw = std::round(10 * yaw_of(way)) / 10;
    if (walk.look) walk.look = Vec2(yaw, 0);
    if (walk.turn) walk.turn = 0;
    walk.move =
        walk.look ? Vec2(1, 0) : Vec2((heading(yaw - origin.yaw) * 100).array().round() / 100);
    const Tick first = *walk.tick;
    std::erase_if(plan, [&](const Input& input) {
      return input.actor == origin.name && steers(input) && *input.tick > first &&
             *input.tick <= arrival;
    });
    const Clock clock = trial_.scenario().setup.settings.clock();
    const Tick spare = arrival + 1 - first - clock.ticks_in(way.norm() / *origin.walk_speed);
    cut_ticks(plan, first, std::max<Tick>(0, spare));
    return improves(std::move(plan));
  }

  /// Shortens the wait before each input.
  void hasten() {
    for (std::size_t i = 0; i < best_.plan.size(); ++i) {
      const Tick previous = i == 0 ? 1 : *best_.plan[i - 1].tick;
      for (Tick cut = *best_.plan[i].tick - previous; cut > 0 && i < best_.plan.size(); cut /= 2) {
        if (*best_.plan[i].tick - cut < previous) continue;
        Plan plan = best_.plan;
        for (Input& later : std::span(plan).subspan(i)) *later.tick -= cut;
        improves(std::move(plan));
      }
    }
  }

  void simplify() {
    using Edit = void (*)(Input&);
    static constexpr std::array<Edit, 6> kEdits{
        [](Input& input) { input.turn.reset(); },
        [](Input& input) { input.look.reset(); },
        [](Input& input) { input.move.reset(); },
        [](Input& input) {
          if (input.look) input.look = Vec2(std::round(input.look->x()), 0);
        },
        [](Input& input) {
          if (input.look) input.look->x() = std::round(input.look->x() / 45) * 45;
        },
        [](Input& input) {
          if (input.move) input.move = input.move->array().round();
        }};
    for (std::size_t i = 0; i < best_.plan.size(); ++i) {
      for (const Edit edit : kEdits) {
        if (i >= best_.plan.size() || replays_ >= kMostReplays) return;
        Plan plan = best_.plan;
        edit(plan[i]);
        const bool changed = write_params(plan[i]) != write_params(best_.plan[i]);
        if (changed && steers(plan[i])) improves(std::move(plan));
      }
    }
  }

  const Trial& trial_;
  Catch best_;
  int replays_ = 0;
};

}  // namespace

Catch shrink(const Trial& trial, Catch caught) {
  return Shrinker(trial, std::move(caught)).shrink();
}

}  // namespace tickproof::hunting
