#include "backends/opencl/opencl_api.h"

#include "backends/backend.h"
#include "error.h"
#include "platform/fork.h"
#include "platform/shared_library.h"

namespace cilica::backend::opencl {
namespace {

Api functions;
uint32_t depth_at_load = 0;

const char* name_of(cl_int result) {
#define CILICA_NAME(code) \
  case code:              \
    return #code
  switch (result) {
    CILICA_NAME(CL_DEVICE_NOT_AVAILABLE);
    CILICA_NAME(CL_COMPILER_NOT_AVAILABLE);
    CILICA_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CILICA_NAME(CL_OUT_OF_RESOURCES);
    CILICA_NAME(CL_OUT_OF_HOST_MEMORY);
    CILICA_NAME(CL_MAP_FAILURE);
    CILICA_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    CILICA_NAME(CL_INVALID_VALUE);
    CILICA_NAME(CL_INVALID_COMMAND_QUEUE);
    CILICA_NAME(CL_INVALID_BUFFER_SIZE);
    CILICA_NAME(CL_INVALID_BUILD_OPTIONS);
    CILICA_NAME(CL_INVALID_ARG_VALUE);
    CILICA_NAME(CL_INVALID_ARG_SIZE);
    CILICA_NAME(CL_INVALID_KERNEL_ARGS);
    CILICA_NAME(CL_INVALID_WORK_GROUP_SIZE);
    CILICA_NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    default:
      return "the driver failed";
  }
#undef CILICA_NAME
}

}  // namespace

void load_api() {
  const platform::SharedLibrary library(platform::Driver::OpenCl);
#define CILICA_BIND(name) library.bind(functions.name, #name);
  CILICA_OPENCL_FUNCTIONS(CILICA_BIND)
#undef CILICA_BIND
  depth_at_load = platform::fork_depth();
}

const Api* api_for_clean_up() noexcept { return depth_at_load == platform::fork_depth() ? &functions : nullptr; }

const Api& api() {
  if (api_for_clean_up() == nullptr) fail(CILICA_ERROR_DEVICE_LOST, "{}", kForkAdvice);
  return functions;
}

void raise(cl_int result, std::string_view action) {
  const bool is_memory =
      result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY || result == CL_INVALID_BUFFER_SIZE;
  fail(is_memory ? CILICA_ERROR_OUT_OF_MEMORY : CILICA_ERROR_DRIVER, "OpenCL could not {}: {} (error {}).", action,
       name_of(result), result);
}

}  // namespace cilica::backend::opencl
