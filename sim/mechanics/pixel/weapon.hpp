// What weapons have in common. Each is one world mechanic, `[weapons.<name>]`, that any actor uses.
#pragma once

#include "sim/mechanics/pixel/arena.hpp"

namespace tickproof::pixel {

/// The `angle` of a press.
struct Aim : Params {
  std::optional<double> angle;

  void declare(Fields& fields) override;
  /// With no angle, the way that the actor faces.
  [[nodiscard]] Vec2 direction(const Actor& actor) const {
    return angle ? direction_of(*angle) : Vec2(facing_of(actor), 0);
  }
};

class Weapon : public Mechanic {
 public:
  /// Refuses an actor that is busy, and otherwise logs the use for the match.
  Refusal press(World& world, const Press& press) override;

 protected:
  /// `weapon` is a literal.
  explicit Weapon(std::string_view weapon) : weapon_(weapon) {}
  [[nodiscard]] std::string_view weapon() const { return weapon_; }

  virtual Refusal use(World& world, const Press& press) = 0;
  /// Uses that make a whole turn; 0 for a tool, which never ends it.
  [[nodiscard]] virtual int uses_a_turn() const { return 1; }
  /// The hold that it takes of its user, if any. An actor can be in only one.
  [[nodiscard]] virtual Hold hold() const { return {}; }

  /// False once a blast or blow has knocked the user out of this weapon's hold.
  [[nodiscard]] bool holds(const World& world, ActorId user) const {
    return arena_of(world).holds[user].weapon == weapon_;
  }
  void let_go(World& world, ActorId user) const {
    if (holds(world, user)) arena_of(world).holds[user] = {};
  }

 private:
  std::string_view weapon_;
};

/// Completes the type of a weapon whose press takes `Arguments`. `type.key` is its bare name.
template <class T, class Arguments>
MechanicType describe_weapon(MechanicType type) {
  type.presses.insert(type.presses.begin(),
                      {type.key, type.doc, Cloned<Params>::make<Arguments>()});
  type.events.push_back({"fire", {type.key}, "`subject` used it."});
  type.weapons.push_back(type.key);
  type.key = "weapons." + type.key;
  type.scope = Scope::world;
  type.always = true;
  return describe<T>(std::move(type));
}

}  // namespace tickproof::pixel
