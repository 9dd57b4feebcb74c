#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace cilica::platform {

/// Starts a thread that is never joined. False if the system has none to give.
bool start_thread(size_t stack_bytes, std::function<void()> body);

/// Runs `body` on a new thread, waits for it and passes on what it throws.
void run_on_new_thread(size_t stack_bytes, const std::function<void()>& body);

/// Sleeps if `word` still holds `value`. It may return early.
void sleep_while_equal(const std::atomic<uint32_t>& word, uint32_t value);
void wake_sleepers(const std::atomic<uint32_t>& word);

/// Tells the core that this is a spin loop.
inline void relax() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__arm__) || defined(__aarch64__)
  asm volatile("yield");
#endif
}

/// A pointer for each thread, destroyed when the thread ends.
class ThreadSlot {
 public:
  explicit ThreadSlot(void (*destroy)(void*));
  [[nodiscard]] void* get() const;
  void set(void* value) const;

 private:
  unsigned key_ = 0;
};

/// This thread's `T`. Unlike a `thread_local`, it can still be used by the host program's exit handlers.
template <typename T>
T& per_thread() {
  static const ThreadSlot slot([](void* value) { std::default_delete<T>()(static_cast<T*>(value)); });
  if (void* value = slot.get()) return *static_cast<T*>(value);
  auto value = std::make_unique<T>();
  slot.set(value.get());
  return *value.release();
}

/// The process's `T`. It is never destroyed, since other threads may call us while the process exits.
template <typename T>
T& per_process() {
  static T& value = *new T();
  return value;
}

}  // namespace cilica::platform
