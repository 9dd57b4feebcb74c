#include "backends/cpu/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <exception>

#include "platform/float_environment.h"
#include "platform/host.h"
#include "platform/threads.h"

namespace cilica::backend::cpu {
namespace {

constexpr uint64_t kPartsOfRest = 16;

/// Spins for about as long as it would take to sleep and be woken.
template <typename Condition>
bool spin_until(Condition is_met) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds kSpinTime(100);
  constexpr int kSpinsPerClockRead = 32;
  if (is_met()) return true;
  for (const auto deadline = Clock::now() + kSpinTime; Clock::now() < deadline;) {
    for (int spin = 0; spin < kSpinsPerClockRead; ++spin) {
      platform::relax();
      if (is_met()) return true;
    }
  }
  return false;
}

}  // namespace

ThreadPool& ThreadPool::instance() {
  static std::atomic<ThreadPool*> current = nullptr;
  const auto is_usable = [](ThreadPool* pool) { return pool != nullptr && !pool->process_.is_inherited(); };
  if (ThreadPool* pool = current.load(std::memory_order_acquire); is_usable(pool)) return *pool;

  static platform::Mutex mutex;
  const std::lock_guard lock(mutex);
  // Never freed: the workers use it until the process ends.
  if (!is_usable(current)) current = std::make_unique<ThreadPool>(platform::core_count()).release();
  return *current;
}

ThreadPool::ThreadPool(uint32_t threads) : shares_(threads) {
  // If the system refuses a thread, the others take its share.
  for (uint32_t index = 1; index < threads; ++index) {
    if (!platform::start_thread(kStackBytes, [this, index] { work(index); })) break;
  }
}

std::optional<float> ThreadPool::try_run(const Job& job, void* thread_state, uint64_t first, uint64_t end,
                                         uint32_t chunk) {
  if (is_busy_.exchange(true, std::memory_order_acquire)) return std::nullopt;
  const uint64_t share_size = (end - first + thread_count() - 1) / thread_count();
  for (Share& share : shares_) {
    share.next.store(first, std::memory_order_relaxed);
    first = share.end = std::min(first + share_size, end);
  }
  job_ = &job;
  chunk_ = chunk;
  gate_.store(kOpen, std::memory_order_release);
  ++epoch_;
  if (sleepers_ != 0) platform::wake_sleepers(epoch_);

  const Stopwatch stopwatch;
  const uint64_t items = run_shares(0, thread_state);
  const float cost = stopwatch.nanoseconds() / static_cast<float>(std::max<uint64_t>(items, 1));
  close_and_wait();
  is_busy_.store(false, std::memory_order_release);
  return cost;
}

void ThreadPool::close_and_wait() {
  gate_ &= ~kOpen;
  if (spin_until([&] { return gate_ == 0; })) return;
  for (uint32_t gate = gate_ |= kCallerSleeps; gate != kCallerSleeps; gate = gate_) {
    platform::sleep_while_equal(gate_, gate);
  }
}

void ThreadPool::work(uint32_t index) {
  platform::use_process_cores();
  const platform::DefaultFloatEnvironment float_environment;
  for (uint32_t seen = 0;;) {
    if (!spin_until([&] { return epoch_ != seen; })) {
      ++sleepers_;
      while (epoch_ == seen) platform::sleep_while_equal(epoch_, seen);
      --sleepers_;
    }
    seen = epoch_;
    if (!try_join()) continue;
    try {
      run_shares(index, job_->enter());
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the threads that could enter do the work.
    }
    if (--gate_ == kCallerSleeps) platform::wake_sleepers(gate_);
  }
}

bool ThreadPool::try_join() {
  for (uint32_t gate = gate_; (gate & kOpen) != 0;) {
    if (gate_.compare_exchange_weak(gate, gate + 1)) return true;
  }
  return false;
}

uint64_t ThreadPool::run_shares(uint32_t index, void* thread_state) {
  const Job& job = *job_;
  uint64_t items = 0;
  for (uint32_t step = 0; step < thread_count(); ++step) {
    Share& share = shares_[(index + step) % thread_count()];
    for (uint64_t next = 0; (next = share.next.load(std::memory_order_relaxed)) < share.end;) {
      // Long stretches suit the caches, and only the last need be short to end together.
      const uint64_t chunk = std::clamp<uint64_t>((share.end - next) / kPartsOfRest, chunk_, kMaxChunk);
      const uint64_t first = share.next.fetch_add(chunk, std::memory_order_relaxed);
      if (first >= share.end) break;
      const auto count = static_cast<uint32_t>(std::min<uint64_t>(chunk, share.end - first));
      items += count;
      if (!job.run(thread_state, first, count)) return items;
    }
  }
  return items;
}

}  // namespace cilica::backend::cpu
