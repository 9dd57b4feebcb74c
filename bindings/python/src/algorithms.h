// The calls of the C interface's algorithms, BLAS and FFT. NumPy's rules are applied in the package's Python half.
#pragma once

#include "runtime.h"

namespace cilica::python {

void bind_algorithms(py::module_& module);

}  // namespace cilica::python
