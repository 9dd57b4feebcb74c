#pragma once

#include <map>

#include "backends/backend.h"
#include "backends/opencl/opencl_context.h"
#include "platform/fork.h"

namespace cilica::backend::opencl {

void enqueue_clear(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size);

class OpenClMemory final : public Memory {
 public:
  OpenClMemory(Context& context, size_t size);
  ~OpenClMemory() override { context_.allocated_bytes -= size_; }

  static cl_mem handle(Memory& memory) { return static_cast<OpenClMemory&>(memory).buffer_.get(); }
  [[nodiscard]] void* native_handle() const override { return buffer_.get(); }

 private:
  Context& context_;
  size_t size_;
  OwnedBuffer buffer_;
};

/// A buffer that stays mapped, which is how OpenCL 1.2 gives out page-locked memory.
class OpenClPinnedMemory final : public PinnedMemory {
 public:
  OpenClPinnedMemory(Context& context, size_t size);
  ~OpenClPinnedMemory() override;

  /// The driver sees only a host pointer in a copy, so it is for us to keep the memory until the copy is done.
  void keep_until(cl_command_queue queue, OwnedEvent copy);

 private:
  Context& context_;
  OwnedBuffer buffer_;
  platform::Mutex mutex_;
  std::map<cl_command_queue, OwnedEvent> last_copies_;
};

}  // namespace cilica::backend::opencl
