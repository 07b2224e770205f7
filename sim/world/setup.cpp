#include "sim/world/setup.hpp"

#include <fmt/core.h>

namespace tickproof {

Settings::Settings(WorldKind kind) : world(kind) {
  if (kind != WorldKind::pixel) return;
  tick_rate = 50;
  gravity = 600;
}

void Settings::declare(Fields& fields) {
  fields.add("description", description, "", "What the scenario shows.");
  fields.add("world", world, "", "The kind of world.").one_of({"3d", "pixel"});
  fields.add("tick_rate", tick_rate, "Hz", "Ticks a second.").between(1, limits::kTickRate);
  fields.add("duration", duration, "s", "How long the run lasts.").at_least(0);
  fields.add("seed", seed, "", "Decides everything random.").between(-0x1p63, 0x1p63);
  fields.add("gravity", gravity, "units/s^2", "Downward acceleration.").between(0, 1e6);
  fields
      .add("integrator", integrator, "",
           "Falling moves by the mean of the old and new velocity, or by the new one.")
      .one_of({"exact", "semi_implicit_euler"});
  fields.add("check_invariants", check_invariants, "",
             "Whether a mechanic's own invariant, such as staying out of walls, fails the run. "
             "Default false.");
  if (world != WorldKind::pixel) return;
  fields.add("wind", wind, "pixels/s^2", "Sideways acceleration of bombs.").between(-1e6, 1e6);
  fields.add("max_speed", max_speed, "pixels/s", "Nothing thrown or falling goes faster.")
      .above(0)
      .at_most(1e6);
}

void Settings::validate() const {
  if (last_tick() > limits::kTicks) {
    throw FieldError("duration",
                     fmt::format("makes more than the limit of {} ticks", limits::kTicks));
  }
}

ActorSetup::ActorSetup(WorldKind kind) : world(kind) {
  if (kind == WorldKind::pixel) size = {9, 16, 0};
}

void ActorSetup::declare(Fields& fields) {
  const bool planar = world == WorldKind::pixel;
  fields.add("name", name, "", "Unique in the scenario.").required();
  fields.add("position", position, "units", planar ? "Its lowest pixel." : "The centre of its box.")
      .is(Geometry::point)
      .planar(planar)
      .required();
  fields.add("size", size, "units", "Its box.").above(0).at_most(1e6).planar(planar);
  fields.add("yaw", yaw, "deg", "0 is +X, growing counter-clockwise.").is(Geometry::yaw);
  fields.add("pitch", pitch, "deg", "Grows upward.").between(-90, 90);
  fields.add("velocity", velocity, "units/s", "At tick 0.")
      .between(-1e6, 1e6)
      .is(Geometry::direction)
      .planar(planar);
  fields.add("health", health, "", "At 0 or less it is dead.");
  fields.add("team", team, "", "Actors of one team are allies; the empty team has none.");
}

}  // namespace tickproof
