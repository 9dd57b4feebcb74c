#include "platform/fork.h"

#include <pthread.h>

#include <memory>
#include <thread>

namespace cilica::platform {
namespace {

// Changes only in a new child, which has one thread.
uint32_t depth = 0;

[[gnu::constructor]] void count_forks() {
  pthread_atfork(nullptr, nullptr, [] { ++depth; });
}

}  // namespace

uint32_t fork_depth() { return depth; }

void Mutex::renew() {
  const uint32_t renewing = ~depth;
  for (uint32_t seen = depth_; seen != depth; seen = depth_) {
    if (seen != renewing && depth_.compare_exchange_strong(seen, renewing)) {
      std::construct_at(&mutex_);
      depth_ = depth;
    } else {
      std::this_thread::yield();
    }
  }
}

}  // namespace cilica::platform
