#pragma once

#include "backends/backend.h"
#include "backends/opencl/opencl_context.h"

namespace cilica::backend::opencl {

/// Compiles hand-written OpenCL C. A `__local` parameter takes no argument: it gets the dynamic shared memory.
std::unique_ptr<Library> load_library(const Context& context, const std::string& source);

}  // namespace cilica::backend::opencl
