#pragma once

#include "backends/backend.h"
#include "backends/opencl/opencl_context.h"
#include "platform/fork.h"

namespace cilica::backend::opencl {

/// `what` names the code in errors.
OwnedProgram build_program(const Context& context, const std::string& source, std::string options,
                           std::string_view what);

/// What translated and hand-written kernels have in common. They differ in how arguments are passed.
class OpenClCode : public Code {
 public:
  void enqueue(cl_command_queue queue, cl_mem report, const Launch& launch);
  [[nodiscard]] virtual bool can_fault() const = 0;

 protected:
  OpenClCode(const Context& context, cl_program program, const std::string& entry, std::string name);

  /// Returns buffers that were made for this launch, and must live until it is queued.
  virtual std::vector<OwnedBuffer> set_arguments(cl_mem report, const Launch& launch) = 0;

  void set_argument(cl_uint index, size_t size, const void* value);
  void set_buffer(cl_uint index, cl_mem buffer) { set_argument(index, sizeof(cl_mem), static_cast<void*>(&buffer)); }
  void set_shared_memory(cl_uint index, const Launch& launch);

  [[nodiscard]] cl_kernel handle() const { return kernel_.get(); }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  OwnedKernel kernel_;
  std::string name_;
  platform::Mutex mutex_;  ///< Arguments are the kernel's state until it is queued.
};

std::unique_ptr<Code> compile_kernel(const Context& context, const DeviceInfo& device,
                                     const translator::Kernel& kernel);

}  // namespace cilica::backend::opencl
