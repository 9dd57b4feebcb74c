#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

namespace cilica::platform {

/// How many forks lie between this process and the one that loaded the library.
uint32_t fork_depth();

/// Remembers the process that made it.
class ProcessMark {
 public:
  [[nodiscard]] bool is_inherited() const { return depth_ != fork_depth(); }

 private:
  uint32_t depth_ = fork_depth();
};

/// A mutex that is free in a forked child, where the thread that held it does not exist.
class Mutex {
 public:
  void lock() {
    if (depth_.load(std::memory_order_acquire) != fork_depth()) renew();
    mutex_.lock();
  }
  bool try_lock() {
    if (depth_.load(std::memory_order_acquire) != fork_depth()) renew();
    return mutex_.try_lock();
  }
  void unlock() { mutex_.unlock(); }

 private:
  void renew();

  std::mutex mutex_;
  std::atomic<uint32_t> depth_ = fork_depth();
};

}  // namespace cilica::platform
