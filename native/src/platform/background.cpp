#include "platform/background.h"

#include <pthread.h>

#include <chrono>
#include <cstdlib>
#include <deque>

#include "platform/fork.h"
#include "platform/threads.h"

namespace cilica::platform {
namespace {

class Background {
 public:
  Background() {
    static thread_local std::unique_lock<std::timed_mutex> over_fork;
    pthread_atfork([] { over_fork = instance().pause(); }, [] { over_fork = {}; },
                   [] {
                     over_fork.release();
                     std::construct_at(&instance().running_);
                   });
  }

  static Background& instance() { return per_process<Background>(); }

  void add(std::function<void()> job) {
    // LLVM recurses deeply on long kernels.
    constexpr size_t kStackBytes = size_t{16} << 20;
    constexpr int kMaxExitHandlers = 16;
    const std::lock_guard lock(mutex_);
    if (process_.is_inherited()) {
      process_ = {};
      has_thread_ = false;
    }
    // Handlers run newest first, and libraries register theirs as they go. Ours must be newer.
    if (exit_handlers_ < kMaxExitHandlers && std::atexit([] { instance().stop(); }) == 0) ++exit_handlers_;
    jobs_.push_back(std::move(job));
    has_thread_ = has_thread_ || start_thread(kStackBytes, [this] { work(); });
  }

 private:
  /// It gives up in the end, since the job's own driver may be what forks or exits.
  std::unique_lock<std::timed_mutex> pause() {
    // Waiting for a lock by the steady clock needs glibc 2.30.
    return {running_, std::chrono::system_clock::now() + std::chrono::seconds(10)};
  }

  void stop() {
    is_stopped_ = true;
    pause();
  }

  std::function<void()> next() {
    const std::lock_guard lock(mutex_);
    has_thread_ = !jobs_.empty() && !is_stopped_;
    if (!has_thread_) return nullptr;
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  void work() {
    for (;;) {
      const std::lock_guard lock(running_);
      const std::function<void()> job = next();
      if (!job) return;
      try {
        job();
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): nobody depends on a job.
      }
    }
  }

  std::timed_mutex running_;
  Mutex mutex_;
  std::deque<std::function<void()>> jobs_;
  ProcessMark process_;
  bool has_thread_ = false;
  int exit_handlers_ = 0;
  std::atomic<bool> is_stopped_ = false;
};

}  // namespace

void run_in_background(std::function<void()> job) { Background::instance().add(std::move(job)); }

}  // namespace cilica::platform
