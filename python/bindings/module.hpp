// The parts of tickproof._core, a file each. They convert and call; every rule is in sim/.
#pragma once

#include <pybind11/pybind11.h>

namespace tickproof::python {

void bind_aim(pybind11::module_& module);
void bind_audit(pybind11::module_& module);
void bind_mechanics(pybind11::module_& module);
void bind_report(pybind11::module_& module);
void bind_runs(pybind11::module_& module);
void bind_scene(pybind11::module_& module);
void bind_simulation(pybind11::module_& module);
void bind_sweeps(pybind11::module_& module);

}  // namespace tickproof::python
