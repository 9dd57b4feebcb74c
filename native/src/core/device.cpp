#include "core/device.h"

#include <algorithm>
#include <utility>

#include "core/stream.h"
#include "platform/background.h"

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

void Device::warm_up() {
  if (!is_host() && !is_warming_up_.exchange(true)) platform::run_in_background([this] { backend_->warm_up(); });
}

std::shared_ptr<Stream> Device::add_stream(std::optional<uint64_t> native) {
  auto stream = pool_.making_room([&] { return std::make_shared<Stream>(*this, native); });
  std::unique_lock lock(mutex_);
  const auto earlier = has_promised_order_ ? streams_ : decltype(streams_)();
  streams_.push_back(stream);
  lock.unlock();
  try {
    for (const auto& each : earlier) each->wait();
  } catch (const Error&) {
    lock.lock();
    std::erase(streams_, stream);
    throw;
  }
  lock.lock();
  has_promised_order_ = has_promised_order_ && streams_.size() == 1;
  return stream;
}

std::shared_ptr<Stream> Device::shared_stream() {
  const std::lock_guard lock(shared_stream_mutex_);
  if (!shared_stream_) shared_stream_ = add_stream({});
  return shared_stream_;
}

std::shared_ptr<Stream> Device::any_stream() {
  const std::vector<std::shared_ptr<Stream>> all = streams();
  return all.empty() ? shared_stream() : all.front();
}

bool Device::is_later_work_ordered() {
  if (is_host()) return true;
  const std::lock_guard lock(mutex_);
  has_promised_order_ = has_promised_order_ || streams_.size() == 1;
  return streams_.size() <= 1;
}

bool Device::is_later_work_ordered_after(uint64_t time) {
  if (is_later_work_ordered()) return true;
  // Every stream is asked, so that each starts to find out.
  const std::vector<std::shared_ptr<Stream>> all = streams();
  return std::ranges::count_if(all, [&](const auto& stream) { return !stream->has_passed(time); }) == 0;
}

std::shared_ptr<Stream> Device::create_stream(std::optional<uint64_t> native) {
  const auto stream = add_stream(native);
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
