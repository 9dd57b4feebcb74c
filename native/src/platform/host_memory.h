#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace cilica::platform {

/// Memory that starts on a cache line.
class HostMemory {
 public:
  static constexpr size_t kAlignment = 64;

  HostMemory() = default;
  /// Throws `Error` when the host is out of memory.
  HostMemory(uint64_t size, bool zeroed);

  [[nodiscard]] std::byte* data() const { return data_; }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  struct Free {
    void operator()(void* allocation) const { std::free(allocation); }
  };

  std::unique_ptr<void, Free> allocation_;
  std::byte* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace cilica::platform
