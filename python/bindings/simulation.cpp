#include "sim/run/simulation.hpp"

#include "python/bindings/convert.hpp"
#include "sim/analysis/probes.hpp"

namespace tickproof::python {
namespace {

Value labelled(const py::handle& object, const char* label) {
  return to_value(object).written_at(Place::named(label));
}

template <class Vector>
Vector to_point(const py::handle& object, const char* name) {
  Vector point;
  codecs::read(to_value(object), point, Field{.name = name}.is(Geometry::point));
  return point;
}

ActorId id_of(const World& world, const std::string& name) {
  try {
    return world.actor_named(name, "");
  } catch (const FieldError& error) {
    throw InputError(std::string("this ") + error.what());
  }
}

std::unique_ptr<Simulation> start(const std::string& path, const py::dict& set) {
  const std::vector<Override> overrides = to_overrides(set);
  const auto mechanics = registry();
  const WithoutGil released;
  return std::make_unique<Simulation>(load_scenario(path, mechanics, overrides));
}

void step(Simulation& simulation, Tick ticks) {
  const WithoutGil released;
  simulation.step(ticks, interruptible());
}

bool step_until(Simulation& simulation, const py::dict& trigger, Tick most) {
  const Value table = labelled(trigger, "step_until");
  const WithoutGil released;
  return simulation.step_until(table, most, interruptible());
}

py::tuple state_of(const Simulation& simulation, const std::string& name) {
  const Actor& actor = simulation.world().actor(id_of(simulation.world(), name));
  return py::make_tuple(actor.name, actor.team, to_tuple(actor.position), to_tuple(actor.velocity),
                        to_tuple(actor.size), actor.yaw, actor.pitch, actor.health, actor.grounded);
}

py::tuple record(const Simulation& simulation) {
  Result result;
  const std::vector<std::string> failures = failure_lines(simulation.record(result));
  return run_arguments(std::move(result), failures, simulation.as_played());
}

py::object ray(const Simulation& simulation, const py::object& start, const py::object& end,
               bool with_actors, const std::optional<std::string>& ignored) {
  constexpr std::array kKinds{"level", "solid", "actor"};
  const World& world = simulation.world();
  const std::optional<RayAnswer> hit =
      probe_ray(world, to_point<Vec3>(start, "start"), to_point<Vec3>(end, "end"), with_actors,
                ignored ? id_of(world, *ignored) : kNobody);
  if (!hit) return py::none();
  return py::make_tuple(kKinds.at(static_cast<std::size_t>(hit->kind)), hit->name,
                        to_tuple(hit->place), hit->distance);
}

py::tuple aim(const Simulation& simulation, const std::string& shooter, const py::object& look) {
  const World& world = simulation.world();
  const AimAnswer answer =
      probe_aim(world, id_of(world, shooter),
                look.is_none() ? std::nullopt : std::optional(to_point<Vec2>(look, "look")));
  const py::dict reasons;
  for (const Decision& decision : answer.reasons) {
    if (!decision.other.empty()) reasons[py::str(decision.other)] = decision.reason;
  }
  const Event& event = answer.aim;
  return py::make_tuple(event.other, event.detail, to_tuple(event.place), reasons);
}

}  // namespace

void bind_simulation(py::module_& module) {
  py::class_<Simulation>(module, "Simulation")
      .def(py::init(&start))
      .def("fork", [](const Simulation& one) { return one; })
      .def("step", &step)
      .def("step_until", &step_until)
      .def("give",
           [](Simulation& one, const py::dict& input) { one.give(labelled(input, "give")); })
      .def("tick", [](const Simulation& one) { return one.world().tick(); })
      .def("last_tick", [](const Simulation& one) { return one.world().settings().last_tick(); })
      .def("tick_rate", [](const Simulation& one) { return one.world().settings().tick_rate; })
      .def("names", [](const Simulation& one) { return outline_of(one.scenario().setup).actors; })
      .def("level", [](const Simulation& one) { return level_of(one.scenario()); })
      .def("state", &state_of)
      .def("latest", &Simulation::latest)
      .def("record", &record)
      .def("ray", &ray)
      .def("aim", &aim);
}

}  // namespace tickproof::python
