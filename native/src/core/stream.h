#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/device.h"
#include "text/log_reader.h"

namespace cilica {

class Graph;

/// A back end's queue, with what its kernels have printed and their first fault, until those are handed over.
class Stream {
 public:
  /// With `native`, it is another library's stream.
  Stream(Device& device, std::optional<uint64_t> native);
  /// One that has no queue, and records its work.
  Stream(Device& device, std::shared_ptr<Graph> graph) : device_(device), graph_(std::move(graph)) {}

  /// One thread's sole use of the stream. Work is queued through it alone.
  class Turn {
   public:
    explicit Turn(Stream& stream) : stream_(stream), lock_(stream.mutex_) { stream.check_runs_work(); }
    /// Prints what was collected, once the stream is free: a print handler may block, or use the stream.
    ~Turn() {
      lock_.unlock();
      if (log_) text::print(*log_);
    }

    backend::Queue* operator->() const { return stream_.queue_.get(); }
    [[nodiscard]] Stream& stream() const { return stream_; }

    void launch(const backend::CodeLaunch& work) const;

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
  [[nodiscard]] uint64_t report_address() const { return queue_ ? queue_->report_address() : 0; }
  /// Null unless the stream records.
  [[nodiscard]] Graph* graph() const { return graph_.get(); }
  /// No two streams ever have the same.
  [[nodiscard]] uint64_t number() const { return number_; }

  /// Whether the work that was queued before the pool's clock showed `time` is known to be over. It never waits.
  bool has_passed(uint64_t time);

  /// Other threads can queue work meanwhile.
  void wait();
  void synchronize();
  /// Waits, and has a fault explained and kept.
  void settle() noexcept;

 private:
  struct Temporary {
    std::unique_ptr<backend::Memory> memory;
    size_t size = 0;
  };

  void check_runs_work() const {
    if (graph_)
      reject("A graph records only launches, and the copies and clears that do not wait. Do this on a stream.");
  }

  Device& device_;
  std::shared_ptr<Graph> graph_;
  std::unique_ptr<backend::Queue> queue_;
  uint64_t number_ = 0;
  std::atomic<uint64_t> passed_time_ = 0;
  platform::Mutex mutex_;
  std::optional<KernelFault> fault_;
  std::vector<Temporary> temporaries_;
  std::unique_ptr<backend::Memory> log_;
  bool is_log_unread_ = false;
  std::unique_ptr<backend::Marker> probe_;
  uint64_t probe_time_ = 0;
};

}  // namespace cilica
