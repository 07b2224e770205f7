#pragma once

#include <array>
#include <functional>
#include <type_traits>

#include "sim/base/table.hpp"
#include "sim/world/mechanic.hpp"

namespace tickproof {

enum class WorldKind : std::uint8_t { three_d, pixel };

/// Where a mechanic's table goes in a scenario.
enum class Scope : std::uint8_t {
  actor,   ///< `[actor.walk]`
  placed,  ///< `[[water]]`, each with a name
  world,   ///< `[match]`, or with a dotted key `[weapons.grenade]`
};

/// The calls that go to many mechanics, and so only to those that override them.
enum class Hook : std::uint8_t {
  input,
  decide,
  move,
  detect,
  resolve,
  react,
  debris,
  record,
  forbids
};
inline constexpr std::size_t kHooks = 9;

struct PressType {
  std::string name;
  std::string doc;
  Cloned<Params> arguments;  ///< Further keys of the `[[input]]`, with their defaults.
};

/// A mechanic may list a kind that another lists too, with its own details: it lists its reasons
/// for refusing an input as those of "refused". An expectation of any other detail is an error.
struct EventType {
  std::string kind;
  std::vector<std::string> details;
  std::string doc;
  /// Where further details come from: kAnyWeapon, or a text parameter such as "scenes.name".
  std::string details_from;
};
inline constexpr const char* kAnyWeapon = "*weapon";

struct ColumnType {
  std::string name;
  std::string unit;
  std::string doc;
};

/// Ways in which a mechanic is meant to be asymmetric, so that an audit does not report them.
struct Exemptions {
  bool mirroring = false;
  bool moving = false;
  bool tick_rate = false;
  bool actor_order = false;
};

/// All that the harness knows about a mechanic. Make one with `describe`.
struct MechanicType {
  std::string key;
  std::string family;  ///< The docs page that covers it.
  std::string doc;
  Scope scope = Scope::actor;
  std::optional<WorldKind> world = WorldKind::three_d;  ///< Unset for any.
  bool always = false;                ///< Every actor, or the world, has it even with no table.
  std::vector<std::string> needs;     ///< Keys of mechanics that its actor must have too.
  std::vector<std::string> controls;  ///< Those it reads of "move", "turn" and "look".
  std::vector<PressType> presses;
  std::vector<EventType> events;
  std::vector<std::string> weapons;       ///< What it writes in the hit log's `weapon`.
  std::vector<std::string> sectors;       ///< And in its `sector`.
  std::vector<std::string> names;         ///< Stems of the names it makes: "crate" for "crate#1".
  std::vector<ColumnType> actor_columns;  ///< Added to /trajectory.
  std::vector<ColumnType> body_columns;   ///< Added to /bodies.
  std::vector<Table> tables;              ///< Further groups of the result file, with no rows.
  Exemptions exempt;
  /// Whether an empty list of controls, details or weapons means "none". Otherwise it means "not
  /// said", and scenarios are not checked against it. True for the built-in mechanics.
  bool lists_everything = false;
  /// Only for one whose bodies of kind "debris" differ between machines: names the kind of machine.
  std::string (*platform)() = nullptr;

  std::function<Cloned<Mechanic>()> make;
  std::array<bool, kHooks> hooks{};

  [[nodiscard]] const PressType* find_press(std::string_view name) const;
};

/// Completes `type` for the class that implements it.
template <class T>
MechanicType describe(MechanicType type) {
  // An inherited member's pointer has the base's type.
  const auto overridden = []<class Member, class Owner>(Member Owner::*) {
    return !std::is_same_v<Owner, Mechanic>;
  };
  type.make = [] { return Cloned<Mechanic>::make<T>(); };
  type.hooks = {overridden(&T::input),  overridden(&T::decide),  overridden(&T::move),
                overridden(&T::detect), overridden(&T::resolve), overridden(&T::react),
                overridden(&T::debris), overridden(&T::record),  overridden(&T::forbids)};
  return type;
}

struct Setup;

/// The mechanics that scenarios may use, in the order in which they run.
class Registry {
 public:
  Registry& add(MechanicType type);

  [[nodiscard]] const std::vector<std::shared_ptr<const MechanicType>>& types() const {
    return types_;
  }
  [[nodiscard]] const PressType* find_press(std::string_view name) const;
  /// The harness's own events, then each mechanic's.
  [[nodiscard]] std::vector<const EventType*> events() const;
  /// Every `detail` that an event of this kind can have in `setup`. Unset if that is not known.
  [[nodiscard]] std::optional<std::vector<std::string>> details_of(std::string_view kind,
                                                                   const Setup& setup) const;

 private:
  std::vector<std::shared_ptr<const MechanicType>> types_;
};

}  // namespace tickproof
