#pragma once

#include <string>
#include <string_view>

#include "sim/base/fields.hpp"
#include "sim/base/random.hpp"
#include "sim/world/events.hpp"

namespace tickproof {

class Assets;
class Recording;
class World;

struct Press {
  ActorId actor = kNobody;
  std::string_view name;
  const Params* arguments = nullptr;  ///< Of the type that this press was declared with.

  template <class T>
  [[nodiscard]] const T& with() const {
    return dynamic_cast<const T&>(*arguments);
  }
};

/// Why an input cannot be carried out, as a literal such as "busy". Empty when it can.
using Refusal = std::string_view;

/// One use of a mechanic: one actor's walking, one trap plate. It holds its parameters and its
/// state as plain members, and a snapshot of the world copies it. Override only what you need.
///
/// Within a phase, mechanics run in the order registered, and then in order of name.
class Mechanic : public Params {
 public:
  /// Reads any files that the parameters name. Runs share the result, so keep it in a shared_ptr.
  virtual void load(Assets& /*assets*/) {}
  /// Sets up tick 0. `require` refuses what only the whole world shows to be wrong.
  virtual void start(World& /*world*/) {}
  /// Follows every `start`, for what needs all the fixtures in place.
  virtual void settle(World& /*world*/) {}

  // The phases of a tick, in order.
  /// After this tick's looks and presses, and before the held turn is applied.
  virtual void input(World& /*world*/) {}
  /// Timers and choices: write intents here.
  virtual void decide(World& /*world*/) {}
  virtual void move(World& /*world*/) {}
  /// Look, and `strike`. No hit lands until every mechanic has looked.
  virtual void detect(World& /*world*/) {}
  /// Follows the landing of this tick's hits.
  virtual void resolve(World& /*world*/) {}
  /// Respond to this tick's events and deaths.
  virtual void react(World& /*world*/) {}
  /// Effects that never feed back into gameplay.
  virtual void debris(World& /*world*/) {}
  /// Adds this tick's bodies and columns.
  virtual void record(const World& /*world*/, Recording& /*recording*/) const {}
  /// Adds what is recorded once, after the last tick.
  virtual void finish(const World& /*world*/, Recording& /*recording*/) const {}

  /// Carries out a press that this mechanic's type declares.
  virtual Refusal press(World& /*world*/, const Press& /*press*/) { return {}; }
  /// Vetoes "move", "turn", "look" or a press. An actor's mechanic is asked about that actor alone.
  [[nodiscard]] virtual Refusal forbids(const World& /*world*/, ActorId /*actor*/,
                                        std::string_view /*input*/) const {
    return {};
  }
  /// Whether a hit on this mechanic's actor misses after all.
  virtual bool evades(World& /*world*/, const Hit& /*hit*/) { return false; }
  /// A hit has landed on this mechanic's actor or solid, and is about to be logged.
  virtual void struck(World& /*world*/, Hit& /*hit*/) {}
  /// What is wrong, if something that must always hold does not. For property tests and `hunt`.
  [[nodiscard]] virtual std::string broken_invariant(const World& /*world*/) const { return {}; }

  /// The name of its actor, or of the placed thing; for a world mechanic, its key.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] ActorId actor() const { return actor_; }

 protected:
  /// This use's own stream, from the seed and its name.
  Random& random() { return random_; }

 private:
  friend class World;
  std::string name_;
  ActorId actor_ = kNobody;
  Random random_;
};

}  // namespace tickproof
