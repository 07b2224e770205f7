#pragma once

#include <any>
#include <list>
#include <span>

#include "sim/world/script.hpp"
#include "sim/world/setup.hpp"

namespace tickproof {

/// Some actor's state has stopped being a number.
class NotFinite : public InputError {
 public:
  using InputError::InputError;
};

/// All that changes in a run. A copy is a snapshot, and steps on to the same bits.
class World {
 public:
  /// The world at tick 0. Throws an InputError for a reference to nothing, and the like.
  explicit World(std::shared_ptr<const Setup> setup);

  void step();

  [[nodiscard]] const Setup& setup() const { return *setup_; }
  [[nodiscard]] const Settings& settings() const { return setup_->settings; }
  [[nodiscard]] Clock clock() const { return settings().clock(); }
  /// The tick being made during a step; the one last made between steps.
  [[nodiscard]] Tick tick() const { return tick_; }
  [[nodiscard]] double kill_z() const { return kill_z_; }

  // Actors.
  [[nodiscard]] const std::vector<Actor>& actors() const { return actors_; }
  [[nodiscard]] const Actor& actor(ActorId id) const { return actors_[id]; }
  Actor& actor(ActorId id) { return actors_[id]; }
  [[nodiscard]] const std::vector<ActorId>& actors_by_name() const { return by_name_; }
  [[nodiscard]] std::optional<ActorId> find_actor(std::string_view name) const;
  /// For `start`: these throw a FieldError for `key` if there is no such actor.
  [[nodiscard]] ActorId actor_named(std::string_view name, std::string_view key) const;
  [[nodiscard]] std::vector<ActorId> actors_named(std::string_view glob,
                                                  std::string_view key) const;
  /// Replaces `found` with the living actors whose boxes touch `region`, in order of name.
  void actors_in(const Box& region, std::vector<ActorId>& found) const;
  /// Call after moving an actor if uses of the same mechanic call `actors_in` in the same phase.
  void moved(ActorId id);
  void kill(ActorId id, std::string_view cause);

  // The level and fixtures.
  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  Scenery& scenery() { return scenery_; }
  /// Adds a fixture whose hits go to the `struck` of the mechanic that is running.
  SolidId add_solid(Solid solid);
  /// "triangle 812", or the name of a solid or actor.
  [[nodiscard]] std::string name_of(const Obstacle& obstacle) const;

  // What happens on this tick.
  void emit(Event event) { events_.push_back(std::move(event)); }
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  /// The hit lands when the current phase ends, and never before the detect phase has.
  void strike(Hit hit) { pending_.push_back(std::move(hit)); }
  /// Those that have landed on actors.
  [[nodiscard]] const std::vector<Hit>& hits() const { return hits_; }
  [[nodiscard]] const std::string& attacker_of(const Hit& hit) const;

  // Inputs.
  /// Adds an input whose times count from now.
  void give(Input input);
  /// Presses at once, as a mechanic that plays an actor does. Emits no `refused`.
  Refusal press(const Press& press);
  [[nodiscard]] Refusal forbids(ActorId id, std::string_view input) const;
  /// Whether some mechanic carries out this actor's `Intent::move` on this tick.
  [[nodiscard]] bool heeds_move(ActorId id) const;
  [[nodiscard]] std::vector<Complaint> complaints() const { return script_.complaints(*this); }

  // Reasons. Build a Decision only while `explaining`, so that it costs nothing otherwise.
  void set_explaining(bool on) { explaining_ = on; }
  [[nodiscard]] bool explaining() const { return explaining_; }
  /// Its `mechanic` is filled in.
  void explain(Decision decision);
  [[nodiscard]] const std::vector<Decision>& decisions() const { return decisions_; }

  // Mechanics.
  [[nodiscard]] const std::vector<Cloned<Mechanic>>& mechanics() const { return mechanics_; }
  /// Positions in `mechanics()` of those that override a hook.
  [[nodiscard]] std::span<const std::size_t> mechanics_with(Hook hook) const {
    return hooked_.at(static_cast<std::size_t>(hook));
  }
  /// That actor's use of a mechanic, or null. For kNobody, the first placed or world one.
  template <class T>
  T* mechanic_of(ActorId id);
  /// State that the uses of a mechanic, or a family of them, share. Made on first use.
  template <class T>
  T& shared();
  template <class T>
  [[nodiscard]] const T* find_shared() const;
  /// The first mechanic's `broken_invariant` that is not empty.
  [[nodiscard]] std::string broken_invariant() const;

 private:
  using Phase = void (Mechanic::*)(World&);

  /// The positions in `mechanics_` of one actor's mechanics, or of those that have no actor.
  struct Owned {
    std::vector<std::size_t> all, with_presses, with_vetoes;
  };

  void add_actors();
  void add_mechanics();
  void start_mechanics();
  [[nodiscard]] const Owned& owned_by(ActorId id) const {
    return owned_[id == kNobody ? actors_.size() : id];
  }
  /// Makes a mechanic the running one.
  Mechanic& enter(std::size_t index);
  void run(Hook hook, Phase phase);
  void turn_actors();
  void land_hits();
  void land(Hit& hit);
  void kill_the_fallen();
  void end_tick();
  void index_actor(ActorId id) const;

  std::shared_ptr<const Setup> setup_;
  Tick tick_ = 0;
  double kill_z_;
  Scenery scenery_;
  std::vector<std::size_t> solid_owners_;
  std::vector<Actor> actors_;
  std::vector<ActorId> by_name_;
  Script script_;

  std::vector<Cloned<Mechanic>> mechanics_;
  std::array<std::vector<std::size_t>, kHooks> hooked_;
  std::vector<Owned> owned_;  // By actor, then those of no actor.
  std::size_t running_ = 0;
  std::list<std::any> shared_;  // A list, so that references outlive additions.

  std::vector<Event> events_;
  std::vector<Hit> pending_;
  std::vector<Hit> hits_;
  std::vector<Decision> decisions_;
  bool explaining_ = false;

  // Actors by rank, brought up to date only when someone asks.
  mutable BoxGrid actor_grid_;
  mutable bool actor_grid_stale_ = true;
};

template <class T>
T* World::mechanic_of(ActorId id) {
  for (const std::size_t index : owned_by(id).all) {
    if (auto* found = dynamic_cast<T*>(&*mechanics_[index])) return found;
  }
  return nullptr;
}

template <class T>
T& World::shared() {
  for (std::any& slot : shared_) {
    if (T* found = std::any_cast<T>(&slot)) return *found;
  }
  return shared_.emplace_back().emplace<T>();
}

template <class T>
const T* World::find_shared() const {
  for (const std::any& slot : shared_) {
    if (const T* found = std::any_cast<T>(&slot)) return found;
  }
  return nullptr;
}

}  // namespace tickproof
