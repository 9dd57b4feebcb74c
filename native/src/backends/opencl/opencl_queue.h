#pragma once

#include "backends/backend.h"
#include "backends/opencl/opencl_context.h"

namespace cilica::backend::opencl {

std::unique_ptr<Queue> create_queue(Context& context);

}  // namespace cilica::backend::opencl
