#include "sim/analysis/audit/audit.hpp"

#include "python/bindings/convert.hpp"
#include "sim/analysis/hunt/hunt.hpp"

namespace tickproof::python {
namespace {

/// What the command prints: as JSON, and as text.
template <class Work>
py::tuple report_and_text(const Work& work) {
  const auto result = without_gil(work);
  return py::make_tuple(to_python(result.report()), result.text());
}

py::tuple audit_paths(std::vector<std::string> paths, const py::dict& set,
                      std::vector<double> rates, bool nudges, std::size_t workers) {
  const AuditOptions options{.paths = std::move(paths),
                             .overrides = to_overrides(set),
                             .rates = std::move(rates),
                             .nudges = nudges,
                             .workers = workers,
                             .registry = registry(),
                             .progress = interruptible()};
  return report_and_text([&] { return audit(options); });
}

py::tuple hunt_file(const std::string& path, const py::dict& set, std::string output,
                    std::size_t workers) {
  const std::vector<Override> overrides = to_overrides(set);
  const auto mechanics = registry();
  const HuntOptions options{
      .output = std::move(output), .workers = workers, .progress = interruptible()};
  return report_and_text([&] { return hunt(load_scenario(path, mechanics, overrides), options); });
}

}  // namespace

void bind_audit(py::module_& module) {
  module.def("audit", &audit_paths);
  module.def("hunt", &hunt_file);
}

}  // namespace tickproof::python
