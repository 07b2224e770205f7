#pragma once

#include "sim/world/input.hpp"
#include "sim/world/mechanic_type.hpp"

namespace tickproof {

enum class Integrator : std::uint8_t { exact, semi_implicit_euler };

/// A scenario's top-level keys.
struct Settings : Params {
  Settings() = default;
  /// With that kind of world's defaults.
  explicit Settings(WorldKind kind);

  std::string description;
  WorldKind world = WorldKind::three_d;
  double tick_rate = 60;
  double duration = 1;
  std::int64_t seed = 1;
  double gravity = 980;
  Integrator integrator = Integrator::exact;
  double wind = 0;
  double max_speed = 1600;
  std::optional<bool> check_invariants;

  void declare(Fields& fields) override;
  void validate() const override;

  [[nodiscard]] Clock clock() const { return {tick_rate}; }
  [[nodiscard]] Tick last_tick() const { return clock().ticks_in(duration); }

  /// How far something goes in one tick while its velocity changes evenly from `before` to `after`.
  [[nodiscard]] double travel(double before, double after) const {
    return (integrator == Integrator::exact ? (before + after) / 2 : after) / tick_rate;
  }
};

/// One `[[actor]]`, or one row of its table.
struct ActorSetup : Params {
  explicit ActorSetup(WorldKind kind = WorldKind::three_d);

  std::string name;
  Vec3 position = Vec3::Zero();
  Vec3 size{32, 32, 56};
  double yaw = 0;
  double pitch = 0;
  Vec3 velocity = Vec3::Zero();
  double health = 100;
  std::string team;

  WorldKind world;
  std::shared_ptr<const Value> written;

  void declare(Fields& fields) override;
};

/// One use of a mechanic, with its parameters set and its state as before tick 0.
struct MechanicSetup {
  std::shared_ptr<const MechanicType> type;
  std::string name;
  ActorId actor = kNobody;
  std::shared_ptr<const Cloned<Mechanic>> prototype;  ///< Shared between copies of a setup.
  std::shared_ptr<const Value> written;

  bool checked = false;  ///< Validated, with its files loaded, since it last changed.

  [[nodiscard]] const Mechanic& params() const { return **prototype; }
};

/// All that decides a run: the level, parameters, inputs and seed.
struct Setup {
  Settings settings;
  std::shared_ptr<const Level> level;
  std::optional<double> kill_z;
  std::vector<ActorSetup> actors;
  std::vector<MechanicSetup> mechanics;  ///< In the order in which they run.
  std::vector<Input> inputs;
};

}  // namespace tickproof
