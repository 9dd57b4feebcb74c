#include "core/stream.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace cilica {

Stream::Stream(Device& device, std::optional<uint64_t> native)
    : device_(device),
      queue_(native ? device.backend().borrow_queue(*native) : device.backend().create_queue()),
      passed_time_(device.pool().clock()) {
  static std::atomic<uint64_t> made = 0;
  number_ = ++made;
}

void Stream::Turn::launch(const backend::CodeLaunch& work) const {
  stream_.device_.pool().making_room([&] { stream_.queue_->launch(work.code, work.launch); });
  // On the host a claimed report stops a kernel, and must not stop the next one.
  if (stream_.device_.is_host()) collect_fault();
}

backend::Memory& Stream::Turn::log_to_write() const {
  constexpr size_t kBytes = sizeof(translator::LogHeader) + sizeof(uint32_t) * translator::kLogCapacity;
  if (!stream_.log_) {
    std::unique_ptr<backend::Memory> log = stream_.device_.allocate(kBytes);
    stream_.queue_->clear(*log, 0, sizeof(translator::LogHeader));
    stream_.log_ = std::move(log);
  }
  stream_.is_log_unread_ = true;
  return *stream_.log_;
}

void Stream::Turn::collect_log() const {
  backend::Queue& queue = *stream_.queue_;
  backend::Memory& memory = *stream_.log_;
  text::Log log;
  queue.read(memory, 0, &log.header, sizeof log.header);
  if (log.header.reserved_words != 0 || log.header.dropped_records != 0) {
    const size_t bytes = sizeof(uint32_t) * std::min(log.header.reserved_words, translator::kLogCapacity);
    log.records.resize(bytes / sizeof(char16_t));
    if (bytes != 0) queue.read(memory, sizeof log.header, log.records.data(), bytes);
    queue.clear(memory, 0, sizeof log.header);
    log_ = std::move(log);
  }
  stream_.is_log_unread_ = false;
}

void Stream::Turn::collect_fault() const {
  if (stream_.is_log_unread_) collect_log();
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
    temporary = {stream_.device_.allocate(size), size};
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

bool Stream::has_passed(uint64_t time) {
  if (passed_time_ >= time) return true;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  if (probe_ && probe_->is_reached()) {
    passed_time_ = probe_time_;
    probe_.reset();
  }
  if (passed_time_ >= time) return true;
  if (!probe_) {
    probe_time_ = device_.pool().clock();
    probe_ = queue_->record();
  }
  return false;
}

void Stream::wait() {
  check_runs_work();
  const uint64_t time = device_.pool().clock();
  queue_->wait();
  passed_time_ = time;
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
