#pragma once

#include <memory>

#include "core/stream.h"

namespace cilica {

class Event {
 public:
  explicit Event(std::shared_ptr<Stream> stream)
      : stream_(std::move(stream)), marker_(Stream::Turn(*stream_)->record()) {}

  [[nodiscard]] bool is_reached() const { return marker_->is_reached(); }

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
