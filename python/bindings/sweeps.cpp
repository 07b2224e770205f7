#include "python/bindings/convert.hpp"
#include "sim/analysis/sweep/results.hpp"

namespace tickproof::python {
namespace {

using sweep::PointId;
using sweep::Results;
using sweep::Sweep;
using Pairs = std::vector<std::pair<std::string, std::string>>;

template <class T>
std::vector<T> to_vector(py::handle values) {
  const auto array = values.cast<py::array_t<T, py::array::c_style>>();
  return {array.data(), array.data() + array.size()};
}

/// Each path's values are an array of float64 or int64, or a list of anything.
std::vector<sweep::Varied> to_varied(const py::dict& paths) {
  std::vector<sweep::Varied> all;
  for (const auto& [key, values] : paths) {
    const std::string path = py::str(key);
    if (py::isinstance<py::array_t<double>>(values)) {
      all.push_back({.path = path, .values = to_vector<double>(values)});
    } else if (py::isinstance<py::array_t<std::int64_t>>(values)) {
      all.push_back({.path = path, .values = to_vector<std::int64_t>(values)});
    } else {
      all.push_back(sweep::Varied::from_list(path, to_value(values).as<Value::List>()));
    }
  }
  return all;
}

std::unique_ptr<Sweep> make_sweep(const std::string& file, const py::dict& set,
                                  const py::dict& table, const py::dict& grid,
                                  const Pairs& formulas, const Pairs& functions,
                                  const sweep::Fingerprints& code, Assets::Bundle files) {
  const std::vector<Override> overrides = to_overrides(set);
  sweep::Plan plan(to_varied(table), to_varied(grid));
  const auto mechanics = registry();
  const WithoutGil released;
  Scenario scenario = load_scenario(
      file, mechanics, overrides, Assets(std::make_shared<const Assets::Bundle>(std::move(files))));
  std::vector<sweep::Metric> metrics;
  for (const auto& [name, formula] : formulas)
    metrics.push_back(sweep::Metric::parse(name, formula, scenario));
  for (const auto& [name, fingerprint] : functions)
    metrics.push_back({.name = name, .definition = fingerprint});
  return std::make_unique<Sweep>(std::move(scenario), std::move(plan), std::move(metrics), code);
}

bool uses(const Sweep& sweep, const std::string& key) {
  return std::ranges::any_of(sweep.scenario().setup.mechanics,
                             [&](const MechanicSetup& used) { return used.type->key == key; });
}

py::dict files_of(const Sweep& sweep) {
  const py::dict files;
  for (const auto& [path, bytes] : sweep.assets().bundle()) files[py::str(path)] = py::bytes(bytes);
  return files;
}

/// `measure(run_arguments)` gives the values of the user's functions, and any error.
sweep::RunOptions run_options(std::size_t workers, py::handle measure, py::handle show) {
  const auto call = [measure](const Scenario& scenario, Result result,
                              const std::vector<std::string>& failures, std::span<double> values) {
    Scenario kept = scenario;
    const WithGil gil;
    const auto [measured, error] =
        measure(run_arguments(std::move(result), failures, std::move(kept)))
            .cast<std::pair<Reals, std::string>>();
    std::ranges::copy(measured, values.begin());
    return error;
  };
  return {.workers = workers, .progress = interruptible(show), .measure = call};
}

py::bytes run_points(const Sweep& sweep, const py::object& ids, std::size_t workers,
                     const py::object& measure) {
  const std::vector<PointId> points = to_vector<PointId>(ids);
  std::string all;
  {
    const WithoutGil released;
    sweep.run(points, run_options(workers, measure, {}),
              [&](std::string_view batch) { all += batch; });
  }
  return all;
}

/// (attributes, texts, [(name, dimensions, values, unit, is_text, is_coordinate)]). NumPy takes
/// over the values' memory.
py::tuple to_parts(Arrays all) {
  py::list parts;
  for (Array& array : all.arrays) {
    Column& column = array.column;
    const py::object values = std::visit(
        [](auto& items) -> py::object { return to_array(std::move(items)); }, column.values);
    parts.append(py::make_tuple(column.name, array.dimensions, values, column.unit,
                                column.is_text(), array.is_coordinate));
  }
  return py::make_tuple(to_python(all.attributes), all.texts.all(), parts);
}

/// Results that can let go of their store's lock before Python collects them.
struct OpenResults {
  OpenResults(const Sweep& sweep, const std::string& store) : kept(std::in_place, sweep, store) {}

  void complete(const Sweep& sweep, std::size_t workers, const py::object& measure,
                const py::object& show) {
    const WithoutGil released;
    kept.value().complete(sweep, run_options(workers, measure, show));
  }

  std::optional<Results> kept;
};

py::tuple rerun(const std::string& file, const py::dict& attributes, const py::dict& point) {
  const Value identity = to_value(attributes);
  const Value coordinates = to_value(point);
  const auto mechanics = registry();
  return run_whole(
      [&] { return sweep::scenario_of_point(file, mechanics, identity, coordinates); });
}

}  // namespace

void bind_sweeps(py::module_& module) {
  py::class_<Sweep>(module, "Sweep")
      .def(py::init(&make_sweep))
      .def("size", [](const Sweep& sweep) { return sweep.plan().size(); })
      .def("identity", [](const Sweep& sweep) { return sweep.identity().text(); })
      .def("uses", &uses)
      .def("files", &files_of)
      .def("run", &run_points);
  py::class_<OpenResults>(module, "SweepResults")
      .def(py::init<const Sweep&, const std::string&>())
      .def("complete", &OpenResults::complete)
      .def("pending", [](OpenResults& open) { return to_array(open.kept.value().pending()); })
      .def("add", [](OpenResults& open, std::string_view batch) { open.kept.value().add(batch); })
      .def("save", [](OpenResults& open) { open.kept.value().save(); })
      .def("release",
           [](OpenResults& open) { return to_parts(std::move(open.kept.value()).release()); })
      .def("close", [](OpenResults& open) { open.kept.reset(); });
  module.def("open_sweep", [](const std::string& path) { return to_parts(read_arrays(path)); });
  module.def("rerun", &rerun);
  module.attr("most_points") = sweep::kMostPoints;
}

}  // namespace tickproof::python
