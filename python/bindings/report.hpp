#pragma once

#include <pybind11/pybind11.h>

namespace tickproof::python {

void bind_report(pybind11::module_& module);

}  // namespace tickproof::python
