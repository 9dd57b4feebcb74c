#include "backends/opencl/opencl_memory.h"

#include <array>
#include <numeric>

#include "error.h"

namespace cilica::backend::opencl {
namespace {

OwnedBuffer create_buffer(Context& context, cl_mem_flags flags, size_t size) {
  // An atomic update of a byte or a short touches the whole word around it.
  const size_t whole_words = std::max(size, (size + 3) & ~size_t{3});
  return OwnedBuffer(create(fmt::format("allocate {} bytes", size), api().clCreateBuffer, context.handle.get(),
                            CL_MEM_READ_WRITE | flags, whole_words, nullptr));
}

}  // namespace

void enqueue_clear(cl_command_queue queue, cl_mem buffer, size_t offset, size_t size) {
  // Some drivers write one pattern at a time, so take the longest that fits.
  static constexpr std::array<std::byte, 16> kZeros{};
  const size_t pattern = std::gcd(std::gcd(offset, size), kZeros.size());
  check(api().clEnqueueFillBuffer(queue, buffer, kZeros.data(), pattern, offset, size, 0, nullptr, nullptr),
        "clear memory");
}

OpenClMemory::OpenClMemory(Context& context, size_t size)
    : context_(context), size_(size), buffer_(create_buffer(context, 0, size)) {
  context.allocated_bytes += size;
}

OpenClPinnedMemory::OpenClPinnedMemory(Context& context, size_t size)
    : context_(context), buffer_(create_buffer(context, CL_MEM_ALLOC_HOST_PTR, size)) {
  data_ =
      static_cast<std::byte*>(create("map host memory", api().clEnqueueMapBuffer, context.service_queue.get(),
                                     buffer_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, nullptr, nullptr));
}

OpenClPinnedMemory::~OpenClPinnedMemory() {
  const Api* functions = api_for_clean_up();
  if (functions == nullptr) return;
  for (const auto& [queue, copy] : last_copies_) {
    cl_event event = copy.get();
    functions->clWaitForEvents(1, &event);
  }
  functions->clEnqueueUnmapMemObject(context_.service_queue.get(), buffer_.get(), data_, 0, nullptr, nullptr);
  functions->clFinish(context_.service_queue.get());
}

void OpenClPinnedMemory::keep_until(cl_command_queue queue, OwnedEvent copy) {
  const std::lock_guard lock(mutex_);
  std::erase_if(last_copies_, [](const auto& entry) {
    return query<cl_int>(api().clGetEventInfo, entry.second.get(), CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE;
  });
  last_copies_[queue] = std::move(copy);
}

}  // namespace cilica::backend::opencl
