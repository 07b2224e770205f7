// Between Python's values and the core's.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "python/bindings/module.hpp"
#include "python/bindings/threads.hpp"
#include "sim/base/sheet.hpp"
#include "sim/record/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace tickproof::python {

namespace py = pybind11;

/// From None, bool, int, float, str, list, tuple and dict, or whatever has `tolist`, as NumPy's do.
Value to_value(py::handle object);
py::object to_python(const Value& value);

inline py::tuple to_tuple(const Vec3& v) { return py::make_tuple(v.x(), v.y(), v.z()); }

std::vector<Override> to_overrides(const py::dict& paths);

/// A path to a CSV file, a (path, bytes) of one, or a `tickproof._tables.Columns`.
/// Needs the GIL for as long as it is read.
std::unique_ptr<Sheet> to_sheet(const py::object& table, const std::vector<std::string>& landmarks);

/// Hands the vector's memory to NumPy.
template <class T>
py::array_t<T> to_array(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const std::span<T> items(*owned);
  const py::capsule owner(owned.release(),
                          [](void* vector) { delete static_cast<std::vector<T>*>(vector); });
  return py::array_t<T>(static_cast<py::ssize_t>(items.size()), items.data(), owner);
}

/// Python's level, which remembers how it was read.
struct LoadedLevel {
  std::shared_ptr<const Level> level;
  LevelParams source;
};

inline LoadedLevel level_of(const Scenario& scenario) {
  return {.level = scenario.setup.level, .source = scenario.level};
}

/// The arguments of Python's `Run`.
py::tuple run_arguments(Result result, const std::vector<std::string>& failures, Scenario scenario);

/// Loads a scenario and runs it, without the GIL. Gives its `run_arguments`.
py::tuple run_whole(const std::function<Scenario()>& load);

/// The mechanics that scenarios may use.
std::shared_ptr<const Registry>& registry();

}  // namespace tickproof::python
