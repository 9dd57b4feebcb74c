#include "core/memory_pool.h"

#include <algorithm>

#include "core/device.h"

namespace cilica {
namespace {

constexpr size_t kMaxSpares = 1024;

/// Other libraries and programs cannot ask for spare memory back, so most of a device is never kept.
uint64_t most_spare_bytes(const cilica_device_properties& device) {
  constexpr uint64_t kMostOfHost = uint64_t{1} << 30;
  const bool is_host_memory = (device.flags & CILICA_DEVICE_SHARES_HOST_MEMORY) != 0;
  return is_host_memory ? std::min(device.memory_bytes / 32, kMostOfHost) : device.memory_bytes / 8;
}

bool fits(size_t wanted, size_t size) { return size >= wanted && size - wanted <= wanted / 8; }

}  // namespace

MemoryPool::Block MemoryPool::take(size_t size) {
  const std::lock_guard lock(mutex_);
  // The oldest is the likeliest to be out of use.
  const auto found = std::ranges::find_if(spares_, [&](const Spare& each) { return fits(size, each.block.size); });
  if (found == spares_.end() || !device_.is_later_work_ordered_after(found->released_at)) return {};
  Block block = std::move(found->block);
  spares_.erase(found);
  spare_bytes_ -= block.size;
  return block;
}

void MemoryPool::give(Block block) noexcept {
  const uint64_t limit = most_spare_bytes(device_.properties());
  const size_t size = block.size;
  if (size > limit) return;
  try {
    const std::lock_guard lock(mutex_);
    spares_.push_back({std::move(block), ++clock_});
    spare_bytes_ += size;
    if (spare_bytes_ <= limit && spares_.size() <= kMaxSpares) return;
  } catch (const std::bad_alloc&) {
    return;
  }
  shrink_to(limit);
}

void MemoryPool::shrink_to(uint64_t bytes) {
  for (;;) {
    // Freeing can wait for the device, so it comes after the lock has ended.
    Block oldest;
    const std::lock_guard lock(mutex_);
    if (spare_bytes_ <= bytes && spares_.size() <= kMaxSpares) return;
    oldest = std::move(spares_.front().block);
    spares_.pop_front();
    spare_bytes_ -= oldest.size;
  }
}

}  // namespace cilica
