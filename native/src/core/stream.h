#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/device.h"

namespace cilica {

/// A back end's queue, and the first fault on it that has not been reported.
class Stream {
 public:
  explicit Stream(Device& device) : device_(device), queue_(device.backend().create_queue()) {}

  /// One thread's sole use of the stream. Work is queued through it alone.
  class Turn {
   public:
    explicit Turn(Stream& stream) : stream_(stream), lock_(stream.mutex_) {}

    backend::Queue* operator->() const { return stream_.queue_.get(); }

    /// If the report is claimed, waits until it is complete, keeps the fault and clears the report.
    void collect_fault() const;
    [[nodiscard]] std::optional<KernelFault> take_fault() const;
    /// Collects, and throws the fault if there is one.
    void throw_fault() const;
    /// Waits, and throws a fault.
    void synchronize() const;

    /// Device memory for the host's own use during this turn, with any contents. It is kept for later turns.
    [[nodiscard]] backend::Memory& temporary(size_t slot, size_t size) const;
    /// Frees temporaries that are too large to keep.
    void trim_temporaries() const;

   private:
    Stream& stream_;
    std::lock_guard<platform::Mutex> lock_;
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
};

}  // namespace cilica
