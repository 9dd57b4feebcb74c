#include "core/device.h"

#include <utility>

#include "core/stream.h"

namespace cilica {

const char* name_of(cilica_device_kind kind) {
  return kind == CILICA_DEVICE_CUDA ? "cuda" : kind == CILICA_DEVICE_OPENCL ? "opencl" : "cpu";
}

void check_same_device(const Device& user, const Device& owner, const char* what) {
  if (&user != &owner) {
    reject("The {} belongs to {}, and cannot be used on another device, {}.", what, owner.label(), user.label());
  }
}

Device::Device(std::unique_ptr<backend::Device> backend, uint32_t index)
    : backend_(std::move(backend)), properties_(backend_->info().properties) {
  const backend::DeviceInfo& info = backend_->info();
  properties_.index = index;
  properties_.name = info.name.c_str();
  properties_.platform = info.platform.c_str();
  properties_.driver_version = info.driver_version.c_str();
  label_ = is_host() ? fmt::format("cpu ({})", info.name)
                     : fmt::format("{}:{} ({})", name_of(properties_.kind), index, info.name);
}

std::shared_ptr<Stream> Device::shared_stream() {
  const std::lock_guard lock(mutex_);
  if (!shared_stream_) shared_stream_ = streams_.emplace_back(std::make_shared<Stream>(*this));
  return shared_stream_;
}

std::shared_ptr<Stream> Device::create_stream(std::optional<uint64_t> native) {
  const auto stream = std::make_shared<Stream>(*this, native);
  {
    const std::lock_guard lock(mutex_);
    streams_.push_back(stream);
  }
  // Users count apart from our list, so that a stream stays listed until its last work has been seen to finish.
  return {stream.get(), [this, stream](Stream* /*unused*/) { retire(stream); }};
}

void Device::retire(const std::shared_ptr<Stream>& stream) noexcept {
  stream->settle();
  std::optional<KernelFault> fault = Stream::Turn(*stream).take_fault();
  const std::lock_guard lock(mutex_);
  if (fault && !fault_of_released_stream_) fault_of_released_stream_ = std::move(fault);
  std::erase(streams_, stream);
}

std::vector<std::shared_ptr<Stream>> Device::streams() {
  const std::lock_guard lock(mutex_);
  return streams_;
}

void Device::synchronize() {
  const std::vector<std::shared_ptr<Stream>> all = streams();
  for (const auto& stream : all) stream->wait();
  for (const auto& stream : all) Stream::Turn(*stream).throw_fault();
  const std::lock_guard lock(mutex_);
  if (auto fault = std::exchange(fault_of_released_stream_, std::nullopt)) throw KernelFault(*fault);
}

void Device::settle() noexcept {
  try {
    for (const auto& stream : streams()) stream->settle();
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a fault is then reported without its details.
  }
}

}  // namespace cilica
