#include "platform/threads.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <future>
#include <new>

#include "error.h"

namespace cilica::platform {

bool start_thread(size_t stack_bytes, std::function<void()> body) {
  using Body = std::function<void()>;
  auto owned = std::make_unique<Body>(std::move(body));
  const auto run = [](void* argument) -> void* {
    pthread_setname_np(pthread_self(), "cilica");
    const std::unique_ptr<Body> adopted(static_cast<Body*>(argument));
    (*adopted)();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, run, owned.get()) == 0;
  pthread_attr_destroy(&attributes);
  return started && owned.release() != nullptr;
}

void run_on_new_thread(size_t stack_bytes, const std::function<void()>& body) {
  const auto task = std::make_shared<std::packaged_task<void()>>(body);
  std::future<void> result = task->get_future();
  if (!start_thread(stack_bytes, [task] { (*task)(); })) {
    fail(CILICA_ERROR_OUT_OF_MEMORY, "The system would not start a thread with {} bytes of stack.", stack_bytes);
  }
  result.get();
}

void sleep_while_equal(const std::atomic<uint32_t>& word, uint32_t value) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, nullptr, nullptr, 0);
}

void wake_sleepers(const std::atomic<uint32_t>& word) {
  syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX, nullptr, nullptr, 0);
}

ThreadSlot::ThreadSlot(void (*destroy)(void*)) {
  if (pthread_key_create(&key_, destroy) != 0) throw std::bad_alloc();
}

void* ThreadSlot::get() const { return pthread_getspecific(key_); }

void ThreadSlot::set(void* value) const {
  if (pthread_setspecific(key_, value) != 0) throw std::bad_alloc();
}

}  // namespace cilica::platform
