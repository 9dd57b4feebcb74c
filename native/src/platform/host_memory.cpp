#include "platform/host_memory.h"

#include <sys/mman.h>

#include "error.h"

namespace cilica::platform {
namespace {

void ask_for_huge_pages(void* start, size_t size) {
  constexpr size_t kHugePage = size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, size) != nullptr) madvise(start, size - size % kHugePage, MADV_HUGEPAGE);
}

}  // namespace

HostMemory::HostMemory(uint64_t size, bool zeroed) : size_(static_cast<size_t>(size)) {
  size_t space = size_ + kAlignment;
  // Unlike an aligned allocation and a memset, calloc leaves fresh pages untouched.
  if (size < PTRDIFF_MAX - kAlignment) allocation_.reset(zeroed ? std::calloc(space, 1) : std::malloc(space));
  void* start = allocation_.get();
  if (start == nullptr)
    fail(CILICA_ERROR_OUT_OF_MEMORY, "The host is out of memory: it has no room for {} more bytes.", size);
  data_ = static_cast<std::byte*>(std::align(kAlignment, size_, start, space));
  ask_for_huge_pages(data_, size_);
}

}  // namespace cilica::platform
