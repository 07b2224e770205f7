#include "python/bindings/convert.hpp"
#include "sim/record/file_reader.hpp"
#include "sim/record/file_writer.hpp"
#include "sim/record/result.hpp"
#include "sim/run/check.hpp"
#include "sim/run/stored_level.hpp"

namespace tickproof::python {
namespace {

/// (values, unit, axes, is_text). The values are a read-only view that keeps `owner` alive.
py::tuple column_view(const Table& table, const Column& column, const py::object& owner) {
  std::vector<std::size_t> shape{column.rows()};
  std::vector<std::string> axes{column.row_axis};
  if (column.is_matrix()) {
    // With no actors there are no values to count the rows by.
    if (column.width == 0) shape.front() = table.at(column.row_axis).rows();
    shape.push_back(column.width);
    axes.push_back(column.width_axis);
  }
  const py::array values = std::visit(
      [&]<class T>(const std::vector<T>& items) {
        return py::array(py::dtype::of<T>(), shape, items.data(), owner);
      },
      column.values);
  values.attr("setflags")(false);
  return py::make_tuple(values, column.unit, axes, column.is_text());
}

py::dict table_view(const py::object& self, const std::string& name) {
  const Table& table = self.cast<const Result&>().table(name);
  const py::dict columns;
  for (const Column& column : table.columns)
    columns[py::str(column.name)] = column_view(table, column, self);
  return columns;
}

std::vector<std::string> table_names(const Result& result) {
  std::vector<std::string> names;
  names.reserve(result.tables().size());
  for (const Table& table : result.tables()) names.push_back(table.name);
  return names;
}

void save(const Result& result, const std::string& path, bool compress,
          const std::vector<std::string>& inputs, const Scenario* scenario) {
  const WithoutGil released;
  refuse_overwriting(path, inputs);
  auto writer = file_writer(path, compress ? Compression::deflate : Compression::none);
  if (scenario != nullptr) writer = storing_level(std::move(writer), *scenario, kResultTriangles);
  replay(result, std::array{writer.get()}, interruptible());
}

py::tuple run(const std::string& path, const py::dict& set) {
  const std::vector<Override> overrides = to_overrides(set);
  const auto mechanics = registry();
  return run_whole([&] { return load_scenario(path, mechanics, overrides); });
}

Result open(const std::string& path) {
  const WithoutGil released;
  Result result;
  replay(*open_result(path), std::array<Sink*, 1>{&result}, interruptible());
  return result;
}

template <SuiteResult (*handle)(const SuiteOptions&)>
py::object on_suite(std::vector<std::string> paths, std::string golden, std::size_t workers) {
  const SuiteOptions options{.paths = std::move(paths),
                             .golden_folder = std::move(golden),
                             .workers = workers,
                             .registry = registry(),
                             .progress = interruptible()};
  return to_python(without_gil([&] { return handle(options); }).report());
}

/// Each scenario with its golden, and the goldens that have no scenario.
auto suite(const std::vector<std::string>& paths, const std::string& golden) {
  const Suite found = find_suite(paths, golden);
  std::vector<std::pair<std::string, std::string>> entries;
  entries.reserve(found.entries.size());
  for (const SuiteEntry& entry : found.entries) entries.emplace_back(entry.scenario, entry.golden);
  return std::pair(entries, std::vector<std::string>(found.orphans.begin(), found.orphans.end()));
}

}  // namespace

py::tuple run_arguments(Result result, const std::vector<std::string>& failures,
                        Scenario scenario) {
  const auto kept = std::make_shared<Scenario>(std::move(scenario));
  return py::make_tuple(std::move(result), failures, kept->assets.paths(), level_of(*kept), kept);
}

py::tuple run_whole(const std::function<Scenario()>& load) {
  Scenario scenario = without_gil(load);
  Result result;
  const std::vector<Failure> failures = without_gil(
      [&] { return run_scenario(scenario, std::array<Sink*, 1>{&result}, interruptible()); });
  return run_arguments(std::move(result), failure_lines(failures), std::move(scenario));
}

void bind_runs(py::module_& module) {
  py::class_<Result>(module, "Result")
      .def("attributes", [](const Result& result) { return to_python(result.attributes()); })
      .def("texts", [](const Result& result) { return result.texts().all(); })
      .def("table_names", &table_names)
      .def("table", &table_view)
      .def("save", &save);
  module.def("run", &run);
  module.def("open", &open);
  module.def("check", &on_suite<check_suite>);
  module.def("bless", &on_suite<bless_suite>);
  module.def("suite", &suite);
}

}  // namespace tickproof::python
