#pragma once

#include <deque>
#include <memory>

#include "backends/backend.h"
#include "error.h"
#include "platform/fork.h"

namespace cilica {

class Device;

/// Keeps released device memory for later buffers, since a driver takes long to allocate and waits for the whole device
/// to free.
///
/// Released memory may still be in use by queued work. A device's only stream orders that work before the next
/// owner's, so the memory is lent again at once. With several streams, it is lent once they have all passed the
/// release.
class MemoryPool {
 public:
  struct Block {
    std::unique_ptr<backend::Memory> memory;
    size_t size = 0;
  };

  explicit MemoryPool(Device& device) : device_(device) {}

  /// A spare block that is little larger than `size`, with any contents. Its memory is null if there is none.
  Block take(size_t size);
  void give(Block block) noexcept;

  [[nodiscard]] uint64_t spare_bytes() const { return spare_bytes_; }
  /// Counts releases. Work that was queued before a release is older than any later reading.
  [[nodiscard]] uint64_t clock() const { return clock_; }

  /// Hands every spare block back to the driver.
  void empty() { shrink_to(0); }

  /// Calls `work`, and once more with the pool emptied if memory ran out.
  template <typename Work>
  decltype(auto) making_room(Work work) {
    try {
      return work();
    } catch (const Error& error) {
      if (error.status() != CILICA_ERROR_OUT_OF_MEMORY || spare_bytes() == 0) throw;
    }
    empty();
    return work();
  }

 private:
  struct Spare {
    Block block;
    uint64_t released_at = 0;
  };

  void shrink_to(uint64_t bytes);

  Device& device_;
  platform::Mutex mutex_;
  std::deque<Spare> spares_;  ///< Oldest first.
  std::atomic<uint64_t> spare_bytes_ = 0;
  std::atomic<uint64_t> clock_ = 0;
};

}  // namespace cilica
