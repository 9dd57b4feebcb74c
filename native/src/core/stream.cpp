#include "core/stream.h"

#include <atomic>
#include <utility>

namespace cilica {

void Stream::Turn::collect_fault() const {
  backend::Queue& queue = *stream_.queue_;
  if (std::atomic_ref(queue.report().claimed).load(std::memory_order_relaxed) == 0) return;
  queue.wait();
  const translator::Report report = queue.report();
  queue.clear_report();
  if (!stream_.fault_) stream_.fault_.emplace(report);
}

std::optional<KernelFault> Stream::Turn::take_fault() const { return std::exchange(stream_.fault_, std::nullopt); }

void Stream::Turn::throw_fault() const {
  collect_fault();
  if (const std::optional<KernelFault> fault = take_fault()) throw KernelFault(*fault);
}

void Stream::Turn::synchronize() const {
  stream_.wait();
  throw_fault();
}

backend::Memory& Stream::Turn::temporary(size_t slot, size_t size) const {
  if (slot >= stream_.temporaries_.size()) stream_.temporaries_.resize(slot + 1);
  Temporary& temporary = stream_.temporaries_[slot];
  if (temporary.size < size) {
    temporary = {};
    temporary = {stream_.device_.backend().allocate(size, false), size};
  }
  return *temporary.memory;
}

void Stream::Turn::trim_temporaries() const {
  constexpr uint64_t kKeptShareOfMemory = 64;
  uint64_t room = stream_.device_.properties().memory_bytes / kKeptShareOfMemory;
  for (Temporary& temporary : stream_.temporaries_) {
    if (temporary.size > room) temporary = {};
    room -= temporary.size;
  }
}

void Stream::synchronize() {
  wait();
  Turn(*this).throw_fault();
}

void Stream::settle() noexcept {
  try {
    wait();
    Turn(*this).collect_fault();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost device fails the next wait as well.
  }
}

}  // namespace cilica
