#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/device.h"
#include "text/log_reader.h"

namespace cilica {

/// A back end's queue, with what its kernels have printed and their first fault, until those are handed over.
class Stream {
 public:
  explicit Stream(Device& device, std::optional<uint64_t> native = {})
      : device_(device), queue_(native ? device.backend().borrow_queue(*native) : device.backend().create_queue()) {}

  /// One thread's sole use of the stream. Work is queued through it alone.
  class Turn {
   public:
    explicit Turn(Stream& stream) : stream_(stream), lock_(stream.mutex_) {}
    /// Prints what was collected, once the stream is free: a print handler may block, or use the stream.
    ~Turn() {
      lock_.unlock();
      if (log_) text::print(*log_);
    }

    backend::Queue* operator->() const { return stream_.queue_.get(); }

    /// Takes what was printed. If the report is claimed, waits until it is complete, keeps the fault and clears it.
    void collect_fault() const;
    [[nodiscard]] std::optional<KernelFault> take_fault() const;
    /// Collects, and throws the fault if there is one.
    void throw_fault() const;
    /// Waits, and throws a fault.
    void synchronize() const;

    /// For a launch of a kernel that prints.
    [[nodiscard]] backend::Memory& log_to_write() const;

    /// Device memory for the host's own use during this turn, with any contents. It is kept for later turns.
    [[nodiscard]] backend::Memory& temporary(size_t slot, size_t size) const;
    /// Frees temporaries that are too large to keep.
    void trim_temporaries() const;

   private:
    void collect_log() const;

    Stream& stream_;
    std::unique_lock<platform::Mutex> lock_;
    mutable std::optional<text::Log> log_;
  };

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] uint64_t report_address() const { return queue_->report_address(); }

  /// Other threads can queue work meanwhile.
  void wait() { queue_->wait(); }
  void synchronize();
  /// Waits, and has a fault explained and kept.
  void settle() noexcept;

 private:
  struct Temporary {
    std::unique_ptr<backend::Memory> memory;
    size_t size = 0;
  };

  Device& device_;
  std::unique_ptr<backend::Queue> queue_;
  platform::Mutex mutex_;
  std::optional<KernelFault> fault_;
  std::vector<Temporary> temporaries_;
  std::unique_ptr<backend::Memory> log_;
  bool is_log_unread_ = false;
};

}  // namespace cilica
