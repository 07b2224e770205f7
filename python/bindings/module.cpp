#include "python/bindings/module.hpp"

#include "python/bindings/threads.hpp"
#include "sim/base/error.hpp"
#include "sim/record/stream.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace tickproof;
  namespace py = pybind11;
  module.attr("version") = version();
  const auto& input_error =
      py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
  input_error.attr("__module__") = "tickproof";
  input_error.attr("__doc__") = "Bad input. The message names the file, the place and the cause.";
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const SystemError& error) {
      py::set_error(PyExc_OSError, error.what());
    }
  });
  python::prepare_for_exit_and_fork();
  python::bind_mechanics(module);
  python::bind_scene(module);
  python::bind_report(module);
  python::bind_runs(module);
  python::bind_audit(module);
  python::bind_aim(module);
  python::bind_simulation(module);
  python::bind_sweeps(module);
}
