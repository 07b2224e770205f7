#include "sim/report/report.hpp"

#include "python/bindings/convert.hpp"
#include "sim/base/files.hpp"
#include "sim/record/result.hpp"
#include "sim/run/explain.hpp"

namespace tickproof::python {
namespace {

/// Its text, and the same as data.
py::tuple explain(const Scenario& scenario, Tick tick, const std::string& about) {
  const Explanation found =
      without_gil([&] { return explain_tick(scenario, tick, about, interruptible()); });
  return py::make_tuple(found.text(), to_python(found.report()));
}

std::string report(const Result& run, const Scenario* scenario, const Result* against,
                   const std::string& against_title, std::optional<Tick> tick) {
  const WithoutGil released;
  return report_page(run, {.title = scenario != nullptr ? scenario->file : "run",
                           .against = against,
                           .against_title = against_title,
                           .scenario = scenario,
                           .tick = tick,
                           .progress = interruptible()});
}

void write_page(const std::string& path, const std::string& page,
                const std::vector<std::string>& inputs) {
  refuse_overwriting(path, inputs);
  write_file(path, page);
}

}  // namespace

void bind_report(py::module_& module) {
  py::class_<Scenario, std::shared_ptr<Scenario>>(module, "Scenario").def("explain", &explain);
  module.def("report", &report);
  module.def("write_page", &write_page);
}

}  // namespace tickproof::python
