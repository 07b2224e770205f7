#pragma once

#include "python/bindings/convert.hpp"

namespace tickproof::python {

void bind_audit(py::module_& module);

}  // namespace tickproof::python
