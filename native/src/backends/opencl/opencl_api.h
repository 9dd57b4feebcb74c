// The part of OpenCL 1.2 that we use, loaded at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace cilica::backend::opencl {

// clang-format off
#define CILICA_OPENCL_FUNCTIONS(X)                                                                                  \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clCreateContext)                  \
  X(clReleaseContext) X(clCreateCommandQueue) X(clReleaseCommandQueue) X(clFlush) X(clFinish) X(clCreateBuffer)     \
  X(clCreateSubBuffer) X(clGetMemObjectInfo) X(clReleaseMemObject) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer)   \
  X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject)                    \
  X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList) X(clWaitForEvents) X(clGetEventInfo)               \
  X(clGetEventProfilingInfo) X(clReleaseEvent) X(clCreateProgramWithSource) X(clBuildProgram)                       \
  X(clGetProgramInfo) X(clGetProgramBuildInfo) X(clReleaseProgram) X(clCreateKernel) X(clGetKernelInfo)             \
  X(clGetKernelArgInfo) X(clGetKernelWorkGroupInfo) X(clSetKernelArg) X(clEnqueueNDRangeKernel) X(clReleaseKernel) \
  X(clCreateProgramWithBinary)
// clang-format on

struct Api {
#define CILICA_DECLARE(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  CILICA_OPENCL_FUNCTIONS(CILICA_DECLARE)
#undef CILICA_DECLARE
};

/// Called once, before `api`. Throws `Error` if there is no usable loader.
void load_api();

/// Throws `Error` in a forked child, where the driver's threads are gone and a call would hang.
const Api& api();

[[noreturn]] void raise(cl_int result, std::string_view action);

/// `action` completes "OpenCL could not ...".
inline void check(cl_int result, std::string_view action) {
  if (result != CL_SUCCESS) raise(result, action);
}

/// Calls a function whose last parameter receives the result code.
template <typename Function, typename... Arguments>
auto create(std::string_view action, Function function, Arguments... arguments) {
  cl_int result = CL_SUCCESS;
  auto created = function(arguments..., &result);
  check(result, action);
  return created;
}

/// Calls one of the `clGet...Info` functions.
template <typename Value, typename Function, typename... Arguments>
Value query(Function function, Arguments... arguments) {
  constexpr std::string_view kAction = "answer a query";
  Value value{};
  if constexpr (std::is_same_v<Value, std::string>) {
    size_t size = 0;
    check(function(arguments..., 0, nullptr, &size), kAction);
    value.resize(size);
    if (size != 0) check(function(arguments..., size, value.data(), nullptr), kAction);
    value.erase(value.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
  } else {
    check(function(arguments..., sizeof value, &value, nullptr), kAction);
  }
  return value;
}

/// Null in a forked child.
const Api* api_for_clean_up() noexcept;

/// The driver itself keeps an object until the commands that use it have finished.
template <auto kRelease>
struct Release {
  template <typename Object>
  void operator()(Object* object) const {
    if (const Api* functions = api_for_clean_up()) (functions->*kRelease)(object);
  }
};

template <typename Handle, auto kRelease>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<kRelease>>;

using OwnedContext = Owned<cl_context, &Api::clReleaseContext>;
using OwnedQueue = Owned<cl_command_queue, &Api::clReleaseCommandQueue>;
using OwnedBuffer = Owned<cl_mem, &Api::clReleaseMemObject>;
using OwnedEvent = Owned<cl_event, &Api::clReleaseEvent>;
using OwnedProgram = Owned<cl_program, &Api::clReleaseProgram>;
using OwnedKernel = Owned<cl_kernel, &Api::clReleaseKernel>;

}  // namespace cilica::backend::opencl
