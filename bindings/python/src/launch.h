// The way from `kernel[blocks, threads](...)` to cilica_launch(). Python code runs only for what is new or rare.
#pragma once

#include "runtime.h"

namespace cilica::python {

void bind_launch(py::module_& module);

}  // namespace cilica::python
