#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "platform/fork.h"

namespace cilica::backend::cpu {

class Stopwatch {
 public:
  [[nodiscard]] float nanoseconds() const {
    return std::chrono::duration<float, std::nano>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Items of work that any thread may run, in any order.
class Job {
 public:
  /// Readies the calling thread, and gives what `run` needs there. Throws if the thread cannot take part.
  [[nodiscard]] virtual void* enter() const = 0;
  /// False once the remaining items are not worth running.
  virtual bool run(void* thread_state, uint64_t first, uint32_t count) const = 0;

 protected:
  ~Job() = default;
};

/// Workers that help one calling thread at a time. Each thread starts on its own share of the items, the same share
/// on every launch so that its cache stays warm, and then takes chunks from the others.
class ThreadPool {
 public:
  static constexpr size_t kStackBytes = size_t{16} << 20;
  static constexpr uint64_t kMaxChunk = 1 << 20;

  /// The pool of this process. It is started on first use and never stopped.
  static ThreadPool& instance();

  explicit ThreadPool(uint32_t threads);

  [[nodiscard]] uint32_t thread_count() const { return static_cast<uint32_t>(shares_.size()); }

  /// Runs the items from `first` up to `end`, with the caller's help. Returns nothing, at once, if the pool is
  /// busy; otherwise what an item cost the caller in nanoseconds, without the time spent on waking and waiting.
  std::optional<float> try_run(const Job& job, void* thread_state, uint64_t first, uint64_t end, uint32_t chunk);

 private:
  static constexpr size_t kCacheLine = 64;
  static constexpr uint32_t kOpen = 1U << 31;
  static constexpr uint32_t kCallerSleeps = 1U << 30;

  struct alignas(kCacheLine) Share {
    std::atomic<uint64_t> next = 0;
    uint64_t end = 0;
  };

  [[noreturn]] void work(uint32_t index);
  bool try_join();
  uint64_t run_shares(uint32_t index, void* thread_state);
  void close_and_wait();

  platform::ProcessMark process_;
  std::vector<Share> shares_;
  std::atomic<bool> is_busy_ = false;

  alignas(kCacheLine) std::atomic<uint32_t> epoch_ = 0;  ///< Counts jobs. Idle workers watch it.
  std::atomic<uint32_t> sleepers_ = 0;
  /// The workers inside the job, and two flags. The caller waits for these alone, not for those still waking up.
  std::atomic<uint32_t> gate_ = 0;
  const Job* job_ = nullptr;
  uint32_t chunk_ = 1;
};

}  // namespace cilica::backend::cpu
