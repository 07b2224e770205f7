#pragma once

#include <map>

#include "sim/world/input.hpp"

namespace tickproof {

class World;

/// An input that was not carried out, although the scenario counted on it.
struct Complaint {
  Place place;
  std::string text;
  Tick tick = 0;
  std::optional<Event> refusal;  ///< The `refused` event, which an expectation may excuse.
};

/// Plays inputs into a world, each on its tick.
class Script {
 public:
  /// Its times count from `origin`. Throws an InputError if it names no actor.
  void add(const World& world, const std::shared_ptr<const Input>& input, Tick origin);

  /// Applies this tick's looks, held controls and presses.
  void play(World& world);
  /// Starts the inputs that were waiting for one of this tick's events, and ticks off the moves
  /// that have been carried out.
  void notice(const World& world);

  /// Refusals so far, and inputs that have yet to act.
  [[nodiscard]] std::vector<Complaint> complaints(const World& world) const;

 private:
  struct Cue {
    std::shared_ptr<const Input> input;
    std::vector<ActorId> actors;
    Tick last = kNever;
    int events_to_go = 0;
  };
  struct Held {
    Vec2 value;
    Tick last;
  };
  /// The latest input wins, and one that outlasts it resumes.
  struct Controls {
    std::vector<Held> moves, turns;
  };

  void schedule(const Clock& clock, Cue cue, Tick origin);
  void begin(World& world, const Cue& cue);
  void hold_controls(World& world);
  void press(World& world, ActorId actor, const Input& input);

  std::multimap<Tick, Cue> scheduled_;  // By first tick, then in the order added.
  std::vector<Cue> waiting_;
  std::vector<Cue>
      unheeded_;  // Held moves that no mechanic has carried out for any of their actors.
  std::vector<Controls> controls_;  // By actor.
  std::vector<Complaint> refusals_;
};

}  // namespace tickproof
