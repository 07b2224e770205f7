#include "python/bindings/mechanic.hpp"

#include <fmt/core.h>

#include "cli/app/app.hpp"
#include "sim/mechanics/builtin.hpp"
#include "sim/world/recording.hpp"

namespace tickproof::python {
namespace {

thread_local const Call* innermost_call = nullptr;

class InCall {
 public:
  explicit InCall(const Call& call) : outer_(std::exchange(innermost_call, &call)) {}
  InCall(const InCall&) = delete;
  InCall& operator=(const InCall&) = delete;
  ~InCall() { innermost_call = outer_; }

 private:
  const Call* outer_;
};

/// A mechanic raised. To the harness that is bad input; Python gets the original as its cause.
class Raised : public InputError {
 public:
  Raised(const std::string& message, py::error_already_set raised)
      : InputError(message), cause(std::move(raised)) {}
  py::error_already_set cause;
};

using Held = std::variant<bool, std::int64_t, double, std::string, Vec2, Vec3, std::vector<double>>;

/// A parameter with its limits. `Field` only points at its texts, so these own them.
struct Parameter {
  std::string name, unit, doc;
  std::optional<double> least, above, most;
  std::vector<std::string> choices;
  Geometry geometry = Geometry::plain;
};

/// A registered class. It holds no counted reference, so it may outlive the interpreter.
struct Class {
  py::handle adapter;  ///< A `tickproof._registry.Adapter`, which is never freed.
  py::handle world;    ///< The argument of its methods, which the adapter keeps.
  MechanicType type;
  std::vector<Parameter> parameters;
};

/// Parameters are plain C++, so loading, overriding and copying a setup never need the GIL. The
/// Python object is made when a world starts, and belongs to that world alone.
class PythonMechanic final : public Mechanic {
 public:
  PythonMechanic(std::shared_ptr<const Class> of, std::vector<Held> values)
      : class_(std::move(of)), values_(std::move(values)) {}

  PythonMechanic(const PythonMechanic& other)
      : Mechanic(other), class_(other.class_), values_(other.values_), tick_(other.tick_) {
    if (other.object_) in_python("fork", [&] { object_ = adapter("fork")(other.object_); });
  }
  PythonMechanic& operator=(const PythonMechanic&) = delete;

  ~PythonMechanic() override {
    if (!object_) return;
    const WithGil gil;
    object_ = py::object();
  }

  void declare(Fields& fields) override {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Parameter& given = class_->parameters[i];
      Field& field = std::visit(
          [&](auto& held) -> Field& { return fields.add(given.name, held, given.unit, given.doc); },
          values_[i]);
      if (given.least) field.at_least(*given.least);
      if (given.above) field.above(*given.above);
      if (given.most) field.at_most(*given.most);
      if (given.geometry != Geometry::plain) field.is(given.geometry);
      field.choices = given.choices;
    }
  }

  void start(World& world) override {
    changing(world, "start", [&] {
      const auto id = actor() == kNobody ? std::nullopt : std::optional(actor());
      object_ = adapter("make")(name(), id, to_python(write_params(*this)));
    });
  }

  void decide(World& world) override { phase(world, "tick"); }
  void move(World& world) override { phase(world, "move"); }
  void detect(World& world) override { phase(world, "detect"); }
  void react(World& world) override { phase(world, "react"); }

  Refusal press(World& world, const Press& press) override {
    changing(world, "press", [&] { refusal_ = reason("press", press.name, press.actor); });
    return refusal_;
  }

  [[nodiscard]] Refusal forbids(const World& world, ActorId id,
                                std::string_view input) const override {
    if (!object_) return {};  // An earlier mechanic is asking while it starts.
    looking(world, "forbids", [&] { refusal_ = reason("forbids", input, id); });
    return refusal_;
  }

  [[nodiscard]] std::string broken_invariant(const World& world) const override {
    std::string broken;
    looking(world, "broken_invariant", [&] { broken = reason("broken_invariant"); });
    return broken;
  }

  void record(const World& world, Recording& recording) const override {
    looking(world, "columns", [&] {
      const auto values = adapter("columns")(object_).cast<std::vector<double>>();
      for (std::size_t i = 0; i < values.size(); ++i) {
        recording.set(class_->type.actor_columns.at(i).name, actor(), values[i]);
      }
    });
  }

 private:
  [[nodiscard]] py::object adapter(const char* method) const {
    return class_->adapter.attr(method);
  }

  template <class... Arguments>
  std::string reason(const char* method, Arguments... arguments) const {
    return py::cast<std::string>(adapter(method)(object_, arguments...));
  }

  void phase(World& world, const char* method) {
    changing(world, method, [&] { object_.attr(method)(class_->world); });
  }

  void changing(World& world, const char* method, const std::function<void()>& work) {
    looking(world, method, work, &world, &random());
  }

  void looking(const World& world, const char* method, const std::function<void()>& work,
               World* changeable = nullptr, Random* stream = nullptr) const {
    tick_ = world.tick();
    const Call call{&world, changeable, stream, this, &class_->type};
    const InCall in_call(call);
    in_python(method, work);
  }

  void in_python(const char* method, const std::function<void()>& work) const {
    const WithGil gil;
    try {
      work();
    } catch (const py::error_already_set& raised) {
      if (raised.matches(PyExc_KeyboardInterrupt)) throw;
      const auto what =
          adapter("describe")(method, raised.value(), raised.trace() ? raised.trace() : py::none());
      throw Raised(fmt::format("tick {}: {}: {}", tick_, name(), what.cast<std::string>()), raised);
    }
  }

  std::shared_ptr<const Class> class_;
  std::vector<Held> values_;
  py::object object_;
  mutable Tick tick_ = 0;
  mutable std::string refusal_;  // A Refusal only points at its text.
};

template <class T>
T member(py::handle object, const char* name) {
  return object.attr(name).cast<T>();
}

Parameter parameter_of(py::handle given) {
  return {.name = member<std::string>(given, "name"),
          .unit = member<std::string>(given, "unit"),
          .doc = member<std::string>(given, "doc"),
          .least = member<std::optional<double>>(given, "least"),
          .above = member<std::optional<double>>(given, "above"),
          .most = member<std::optional<double>>(given, "most"),
          .choices = member<std::vector<std::string>>(given, "choices"),
          .geometry = static_cast<Geometry>(member<int>(given, "geometry"))};
}

/// An empty value of the type that a default implies.
Held held_for(py::handle fallback) {
  if (py::isinstance<py::bool_>(fallback)) return false;
  if (py::isinstance<py::int_>(fallback)) return std::int64_t{0};
  if (py::isinstance<py::float_>(fallback)) return 0.0;
  if (py::isinstance<py::str>(fallback)) return std::string();
  if (!py::isinstance<py::tuple>(fallback)) return std::vector<double>();
  return py::len(fallback) == 2 ? Held(Vec2(0, 0)) : Held(Vec3(0, 0, 0));
}

MechanicType outline_of(py::handle adapter) {
  using Words = std::vector<std::string>;
  using Docs = std::map<std::string, std::string>;
  const py::object of = adapter.attr("cls");
  const auto exempt = member<std::set<std::string>>(adapter, "exempt");
  MechanicType type{.key = member<std::string>(adapter, "key"),
                    .family = "your-mechanic",
                    .doc = member<std::string>(adapter, "doc"),
                    .scope = static_cast<Scope>(member<int>(adapter, "scope")),
                    .world = std::nullopt,
                    .needs = member<Words>(of, "needs"),
                    .controls = member<Words>(of, "controls")};
  type.weapons = {type.key};
  type.exempt = {.mirroring = exempt.contains("mirroring"),
                 .moving = exempt.contains("moving"),
                 .tick_rate = exempt.contains("tick_rate"),
                 .actor_order = exempt.contains("actor_order")};
  for (auto& [name, doc] : member<Docs>(of, "presses")) type.presses.push_back({name, doc});
  auto details = member<std::map<std::string, Words>>(of, "event_details");
  auto events = member<Docs>(of, "events");
  if (details.contains("refused")) events.try_emplace("refused", "A press was refused.");
  for (auto& [kind, doc] : events) type.events.push_back({kind, details[kind], doc});
  for (auto& [name, doc] : member<Docs>(of, "columns"))
    type.actor_columns.push_back({name, "", doc});
  const auto methods = member<std::set<std::string>>(adapter, "methods");
  const auto hook = [&](Hook which, bool on) { type.hooks[static_cast<std::size_t>(which)] = on; };
  hook(Hook::decide, methods.contains("tick"));
  hook(Hook::move, methods.contains("move"));
  hook(Hook::detect, methods.contains("detect"));
  hook(Hook::react, methods.contains("react"));
  hook(Hook::forbids, methods.contains("forbids"));
  hook(Hook::record, !type.actor_columns.empty());
  return type;
}

MechanicType type_of(py::handle adapter) {
  auto of =
      std::make_shared<Class>(Class{adapter.inc_ref(), adapter.attr("world"), outline_of(adapter)});
  std::vector<Held> values;
  Value defaults = Value::Map();
  for (const py::handle given : adapter.attr("parameters")) {
    of->parameters.push_back(parameter_of(given));
    values.push_back(held_for(given.attr("default")));
    defaults.set(of->parameters.back().name, to_value(given.attr("default")));
  }
  auto prototype = Cloned<Mechanic>::make<PythonMechanic>(of, std::move(values));
  read_fields(defaults.written_at(Place::named(fmt::format("the defaults of '{}'", of->type.key))),
              *prototype);
  MechanicType type = of->type;
  type.make = [prototype = std::move(prototype)] { return prototype; };
  return type;
}

/// Work in progress keeps the registry that it began with.
void set_mechanics(const py::list& adapters) {
  Registry all = builtin_mechanics();
  for (const py::handle adapter : adapters) all.add(type_of(adapter));
  registry() = std::make_shared<const Registry>(std::move(all));
}

int command_line(const std::vector<std::string>& arguments,
                 std::map<std::string, std::string> fingerprints) {
  std::vector<const char*> argv{"tickproof"};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  Registry mechanics = *registry();
  const WithoutGil released;
  return run_command_line(static_cast<int>(argv.size()), argv.data(), std::move(mechanics),
                          std::move(fingerprints));
}

}  // namespace

const Call& current_call() {
  if (innermost_call != nullptr) return *innermost_call;
  throw std::runtime_error("the world and its actors exist only inside a mechanic's methods");
}

void bind_mechanics(py::module_& module) {
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Raised& error) {
      const py::object type = py::module_::import("tickproof._core").attr("InputError");
      const py::object raised = type(error.what());
      if (error.cause.trace()) error.cause.value().attr("__traceback__") = error.cause.trace();
      raised.attr("__cause__") = error.cause.value();
      py::set_error(type, raised);
    }
  });
  module.def("set_mechanics", &set_mechanics);
  module.def("command_line", &command_line);
}

}  // namespace tickproof::python
