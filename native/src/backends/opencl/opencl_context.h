#pragma once

#include <atomic>

#include "backends/opencl/opencl_api.h"

namespace cilica::backend::opencl {

inline OwnedQueue create_command_queue(cl_context context, cl_device_id device, cl_command_queue_properties options) {
  return OwnedQueue(create("create a queue", api().clCreateCommandQueue, context, device, options));
}

/// What all objects of one device share.
struct Context {
  explicit Context(cl_device_id id)
      : device(id),
        handle(create("open the device", api().clCreateContext, nullptr, 1, &device, nullptr, nullptr)),
        service_queue(create_command_queue(handle.get(), device, 0)) {}

  cl_device_id device;
  OwnedContext handle;
  OwnedQueue service_queue;  ///< Maps new memory, without waiting for any stream.
  std::atomic<uint64_t> allocated_bytes = 0;
};

}  // namespace cilica::backend::opencl
