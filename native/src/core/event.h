#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>

#include "core/stream.h"

namespace cilica {

class Event {
 public:
  explicit Event(std::shared_ptr<Stream> stream)
      : stream_(std::move(stream)), marker_(Stream::Turn(*stream_)->record()) {}

  [[nodiscard]] bool is_reached() const { return marker_->is_reached(); }

  /// Reports no fault.
  void sleep() const {
    // Waits in NVIDIA's drivers spin. A nap of a sixteenth of the time so far makes the wait that much longer at most.
    using std::chrono::microseconds;
    const auto start = std::chrono::steady_clock::now();
    while (!is_reached()) {
      const auto waited = std::chrono::duration_cast<microseconds>(std::chrono::steady_clock::now() - start);
      std::this_thread::sleep_for(std::clamp(waited / 16, microseconds(20), microseconds(2000)));
    }
  }

  void synchronize() const {
    marker_->wait();
    Stream::Turn(*stream_).throw_fault();
  }

  void hold_back(Stream& stream) const {
    check_same_device(stream.device(), stream_->device(), "event");
    const Stream::Turn turn(stream);
    turn->wait_for(*marker_);
  }

  [[nodiscard]] double seconds_since(const Event& start) const {
    check_same_device(stream_->device(), start.stream_->device(), "first event");
    start.synchronize();
    synchronize();
    return marker_->seconds_since(*start.marker_);
  }

 private:
  std::shared_ptr<Stream> stream_;
  std::unique_ptr<backend::Marker> marker_;
};

}  // namespace cilica
