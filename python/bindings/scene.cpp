// What a Python mechanic can see and do. tickproof/_world.py gives these their names and docs.
#include <fmt/core.h>

#include <cmath>

#include "python/bindings/mechanic.hpp"
#include "sim/base/text.hpp"

namespace tickproof::python {
namespace {

using Triple = std::array<double, 3>;

struct Scene {};

const World& world() { return *current_call().world; }

World& changeable() {
  if (World* found = current_call().changeable) return *found;
  throw std::runtime_error("this method may only look: it cannot change the world or draw numbers");
}

/// For what would silently do nothing among pixels.
void require_3d(std::string_view what) {
  if (world().settings().world == WorldKind::three_d) return;
  throw py::value_error(fmt::format("{} needs a 3D world", what));
}

ActorId known(ActorId id) {
  if (id < world().actors().size()) return id;
  throw std::runtime_error("this actor belongs to another run");
}

double checked(double number) {
  if (std::abs(number) <= limits::kCoordinate) return number;
  throw py::value_error(
      fmt::format("{} is not a number of size up to {:g}", number, limits::kCoordinate));
}

Vec3 to_vec(const Triple& given) {
  return {checked(given[0]), checked(given[1]), checked(given[2])};
}

/// By its position in x, y, z, vx, vy, vz, yaw, pitch, health.
template <class AnActor>
auto& number_of(AnActor& actor, std::size_t which) {
  return *std::array{&actor.position.x(), &actor.position.y(), &actor.position.z(),
                     &actor.velocity.x(), &actor.velocity.y(), &actor.velocity.z(),
                     &actor.yaw,          &actor.pitch,        &actor.health}
              .at(which);
}

void set_number(ActorId id, std::size_t which, double value) {
  Actor& actor = changeable().actor(known(id));
  double& number = number_of(actor, which);
  checked(value);
  if (&number == &actor.health && value <= 0) changeable().kill(id, "killed");
  // Or walking would hold the actor to the ground.
  if (&number == &actor.velocity.z() && value > 0) actor.grounded = false;
  number = &number == &actor.yaw ? wrap_degrees(value) : value;
  if (which < 3) changeable().moved(id);
}

py::tuple facts(ActorId id) {
  const Actor& actor = world().actor(known(id));
  return py::make_tuple(actor.name, actor.team, to_tuple(actor.size), actor.grounded,
                        py::make_tuple(actor.intent.move.x(), actor.intent.move.y()));
}

ActorId find(const std::string& name) {
  try {
    return world().actor_named(name, "");
  } catch (const FieldError& error) {
    throw py::value_error(fmt::format("this {}", error.what()));
  }
}

std::string without_zero_byte(std::string text) {
  if (text.find('\0') == std::string::npos) return text;
  throw py::value_error("a result file cannot hold text with a zero byte");
}

void emit(const std::string& kind, const std::optional<std::string>& subject,
          const std::string& other, const std::string& detail, double value,
          const std::optional<Triple>& place) {
  const Call& call = current_call();
  std::vector<std::string> kinds;
  kinds.reserve(call.type->events.size());
  for (const EventType& event : call.type->events) kinds.push_back(event.kind);
  if (std::ranges::count(kinds, kind) == 0) {
    throw py::value_error(fmt::format("'{}' is not one of the class's `events`{}", kind,
                                      kinds.empty() ? "" : suggestion(kind, kinds)));
  }
  if (!std::isfinite(value)) throw py::value_error("an event's value must be finite");
  const ActorId id = call.mechanic->actor();
  const Vec3 own_place = id == kNobody ? Vec3(0, 0, 0) : world().actor(id).position;
  changeable().emit({.kind = kind,
                     .subject = without_zero_byte(subject.value_or(call.mechanic->name())),
                     .other = without_zero_byte(other),
                     .detail = without_zero_byte(detail),
                     .value = value,
                     .place = place ? to_vec(*place) : own_place});
}

void strike(ActorId victim, double damage, const std::optional<Triple>& place) {
  const Call& call = current_call();
  const Vec3& centre = world().actor(known(victim)).position;
  changeable().strike({.attacker = call.mechanic->actor(),
                       .source = call.mechanic->name(),
                       .victim = victim,
                       .weapon = call.type->key,
                       .damage = checked(damage),
                       .place = place ? to_vec(*place) : centre});
}

py::list events() {
  py::list all;
  for (const Event& event : world().events()) {
    all.append(py::make_tuple(event.kind, event.subject, event.other, event.detail, event.value,
                              to_tuple(event.place)));
  }
  return all;
}

py::list hits() {
  py::list all;
  for (const Hit& hit : world().hits()) {
    all.append(py::make_tuple(world().attacker_of(hit), world().actor(hit.victim).name, hit.weapon,
                              hit.damage, to_tuple(hit.place)));
  }
  return all;
}

py::object cast(const Triple& start, const Triple& end) {
  require_3d("cast");
  const Vec3 from = to_vec(start);
  const Vec3 to = to_vec(end);
  const std::optional<RayHit> hit = world().scenery().cast(from, to);
  if (!hit) return py::none();
  return to_tuple(from + hit->fraction * (to - from));
}

std::vector<ActorId> actors_in(const Triple& corner, const Triple& opposite) {
  std::vector<ActorId> found;
  world().actors_in(Box::spanning(to_vec(corner), to_vec(opposite)), found);
  return found;
}

void explain(const std::string& reason, const std::string& text, std::optional<double> margin,
             const std::string& unit) {
  changeable().explain({.subject = current_call().mechanic->name(),
                        .reason = reason,
                        .margin = margin,
                        .unit = unit,
                        .text = text});
}

}  // namespace

void bind_scene(py::module_& module) {
  py::class_<Scene>(module, "Scene")
      .def_static("tick", [] { return world().tick(); })
      .def_static("tick_rate", [] { return world().settings().tick_rate; })
      .def_static("gravity", [] { return world().settings().gravity; })
      .def_static("ticks_in", [](double wait) { return world().clock().ticks_in(checked(wait)); })
      .def_static("actors", [] { return world().actors_by_name(); })
      .def_static("actors_in", &actors_in)
      .def_static("find", &find)
      .def_static("facts", &facts)
      .def_static("number",
                  [](ActorId id, std::size_t which) -> double {
                    return number_of(world().actor(known(id)), which);
                  })
      .def_static("position",
                  [](ActorId id) { return to_tuple(world().actor(known(id)).position); })
      .def_static("velocity",
                  [](ActorId id) { return to_tuple(world().actor(known(id)).velocity); })
      .def_static("set_number", &set_number)
      .def_static("steer",
                  [](ActorId id, double x, double y) {
                    require_3d("steer");
                    const Vec2 way(checked(x), checked(y));
                    changeable().actor(known(id)).intent.steer(way, Steering::action);
                  })
      .def_static("emit", &emit)
      .def_static("strike", &strike)
      .def_static("events", &events)
      .def_static("hits", &hits)
      .def_static("cast", &cast)
      .def_static("explain", &explain)
      .def_static("random",
                  [] {
                    changeable();
                    return current_call().random->uniform();
                  })
      .def_static("heading",
                  [](double yaw) {
                    const Vec2 way = heading(checked(yaw));
                    return std::pair(way.x(), way.y());
                  })
      .def_static("yaw_of", [](double x, double y) { return atan2_degrees(y, x); });
}

}  // namespace tickproof::python
