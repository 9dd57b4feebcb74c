#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backends/backend.h"
#include "core/fault.h"
#include "core/memory_pool.h"
#include "platform/fork.h"

namespace cilica {

class Stream;

/// A back end's device and its streams. It lives until the process ends.
class Device {
 public:
  Device(std::unique_ptr<backend::Device> backend, uint32_t index);

  [[nodiscard]] backend::Device& backend() const { return *backend_; }
  [[nodiscard]] const cilica_device_properties& properties() const { return properties_; }
  /// Such as "cuda:0 (GeForce RTX 4090)".
  [[nodiscard]] const std::string& label() const { return label_; }
  /// Whether kernels can use any host memory in place, and have finished when their launch returns.
  [[nodiscard]] bool is_host() const { return properties_.kind == CILICA_DEVICE_CPU; }

  [[nodiscard]] MemoryPool& pool() { return pool_; }
  [[nodiscard]] uint64_t free_memory() { return backend_->free_memory() + pool_.spare_bytes(); }
  /// Memory from the driver, with any contents.
  [[nodiscard]] std::unique_ptr<backend::Memory> allocate(size_t size) {
    return pool_.making_room([&] { return backend_->allocate(size); });
  }
  void warm_up();

  std::shared_ptr<Stream> shared_stream();
  /// The oldest stream that there is, or else the shared one.
  std::shared_ptr<Stream> any_stream();
  /// Dropping the last reference waits for the stream's work. With `native`, it is another library's stream.
  std::shared_ptr<Stream> create_stream(std::optional<uint64_t> native = {});

  /// Waits for every stream, and throws a fault that has not been reported yet.
  void synchronize();
  /// Waits for every stream, and has their faults explained and kept for a later wait.
  void settle() noexcept;

  /// Whether work that is queued from now on, on any stream, starts after all that has been queued so far. That is so
  /// while there is just one stream, and a second is then made to keep the promise.
  bool is_later_work_ordered();
  /// The same, for the work that was queued before the pool's clock showed `time`. It never waits.
  bool is_later_work_ordered_after(uint64_t time);

 private:
  std::shared_ptr<Stream> add_stream(std::optional<uint64_t> native);
  std::vector<std::shared_ptr<Stream>> streams();
  void retire(const std::shared_ptr<Stream>& stream) noexcept;

  std::unique_ptr<backend::Device> backend_;
  cilica_device_properties properties_;
  std::string label_;

  MemoryPool pool_{*this};
  std::atomic<bool> is_warming_up_ = false;

  platform::Mutex shared_stream_mutex_;
  std::shared_ptr<Stream> shared_stream_;

  platform::Mutex mutex_;
  bool has_promised_order_ = false;
  std::vector<std::shared_ptr<Stream>> streams_;
  std::optional<KernelFault> fault_of_released_stream_;
};

/// The name of a kind in CILICA_DEVICE.
const char* name_of(cilica_device_kind kind);

/// Throws unless `what`, which is on `owner`, can be used on `user`.
void check_same_device(const Device& user, const Device& owner, const char* what);

}  // namespace cilica
