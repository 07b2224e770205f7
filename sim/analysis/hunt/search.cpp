#include "sim/analysis/hunt/search.hpp"

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "sim/run/parallel.hpp"

namespace tickproof::hunting {
namespace {

// Runs learn only from earlier batches, so this, and not the number of workers, decides the find.
constexpr std::size_t kBatch = 32;
constexpr std::size_t kMostPlaces = 1'000'000;  // Bounds the memory; further places go unnoted.

using Route = std::vector<Leg>;

/// An actor entered a cell of about its own size.
struct Arrival {
  std::uint64_t cell = 0;
  Tick tick = 0;
};

struct Attempt {
  std::shared_ptr<const Route> route;
  std::vector<Arrival> arrivals;
  std::optional<Breach> breach;
};

std::uint64_t cell_of(const Actor& actor) {
  const auto along = [&](int axis, double share) {
    return std::floor(actor.position[axis] / std::max(1.0, share * actor.size[axis])) + 0.0;
  };
  const std::array<double, 5> cell{along(0, 2), along(1, 2), along(2, 1), actor.grounded ? 1.0 : 0,
                                   static_cast<double>(actor.rank)};
  return hash_text({reinterpret_cast<const char*>(cell.data()), sizeof cell}, 0);
}

/// The places reached so far, each with the quickest known way there.
class Atlas {
 public:
  [[nodiscard]] std::size_t size() const { return places_.size(); }

  void add(const Attempt& attempt) {
    for (const Arrival& arrival : attempt.arrivals) {
      if (places_.size() == kMostPlaces && !index_.contains(arrival.cell)) continue;
      const auto [entry, is_new] = index_.emplace(arrival.cell, places_.size());
      Known& place = is_new ? places_.emplace_back() : places_[entry->second];
      ++place.familiarity;
      if (arrival.tick >= place.tick) continue;
      place.tick = arrival.tick;
      place.route = attempt.route;
    }
  }

  /// A route as far as an unfamiliar place, or a little short of it, and then a new leg.
  Route explore(Random& random, const Settings& settings) {
    constexpr int kRivals = 6;
    constexpr double kFreshShare = 0.2;
    constexpr double kMostShort = 0.5;  // s
    Route route;
    Tick first = 1;
    if (!places_.empty() && random.uniform() >= kFreshShare) {
      // A place reached late leaves little time to get any further.
      const auto cost = [&](const Known& place) {
        return static_cast<double>(place.familiarity) /
               static_cast<double>(settings.last_tick() + 1 - place.tick);
      };
      Known* best = &places_[random.below(places_.size())];
      for (int rival = 1; rival < kRivals; ++rival) {
        Known& other = places_[random.below(places_.size())];
        if (cost(other) < cost(*best)) best = &other;
      }
      ++best->familiarity;
      const Tick short_by = settings.clock().tick_at(random.uniform(-kMostShort, kMostShort));
      first = std::max<Tick>(1, best->tick + 1 - std::max<Tick>(0, short_by));
      std::ranges::copy_if(*best->route, std::back_inserter(route),
                           [&](const Leg& leg) { return leg.first < first; });
    }
    route.push_back({.first = first, .seed = static_cast<std::int64_t>(random.next())});
    return route;
  }

 private:
  struct Known {
    std::shared_ptr<const Route> route;
    Tick tick = kNever;
    std::size_t familiarity = 0;
  };

  std::vector<Known> places_;
  std::unordered_map<std::uint64_t, std::size_t> index_;  // Looked up, never iterated.
};

void play(const Trial& trial, std::span<const Driver> drivers, Attempt& attempt) {
  std::vector<std::uint64_t> cells(drivers.size());
  const auto note_arrivals = [&](const World& world) {
    for (std::size_t i = 0; i < drivers.size(); ++i) {
      const Actor& actor = world.actor(drivers[i].actor);
      const std::uint64_t cell = cell_of(actor);
      if (std::exchange(cells[i], cell) == cell || !actor.alive()) continue;
      if (attempt.arrivals.size() < kMostPlaces) attempt.arrivals.push_back({cell, world.tick()});
    }
  };
  attempt.breach = trial.play(plan_of(trial.scenario(), drivers, *attempt.route), note_arrivals);
}

}  // namespace

Search search(const Trial& trial, std::span<const Driver> drivers, std::size_t workers,
              const std::function<void(std::size_t)>& report) {
  if (std::optional<Breach> already = trial.play({})) return {.caught = Catch{{}, *already}};
  const Scenario& scenario = trial.scenario();
  const auto runs = static_cast<std::size_t>(scenario.hunt.runs);
  Random random(scenario.setup.settings.seed, "hunt");
  Atlas atlas;
  std::atomic<std::size_t> finished = 0;
  for (std::size_t done = 0; done < runs; done += kBatch) {
    std::vector<Attempt> batch(std::min(kBatch, runs - done));
    for (Attempt& attempt : batch) {
      attempt.route = std::make_shared<const Route>(atlas.explore(random, scenario.setup.settings));
    }
    std::atomic<std::size_t> breached = kBatch;  // No run after this one can be the first.
    parallel_for(batch.size(), workers, [&](std::size_t index, std::size_t /*worker*/) {
      if (index > breached) return;
      play(trial, drivers, batch[index]);
      if (batch[index].breach) breached = index;
      report(++finished);
    });
    for (std::size_t index = 0; index < batch.size(); ++index) {
      const Attempt& attempt = batch[index];
      atlas.add(attempt);
      if (!attempt.breach) continue;
      return {.runs = done + index + 1,
              .places = atlas.size(),
              .caught = Catch{plan_of(scenario, drivers, *attempt.route), *attempt.breach}};
    }
  }
  return {.runs = runs, .places = atlas.size()};
}

}  // namespace tickproof::hunting
