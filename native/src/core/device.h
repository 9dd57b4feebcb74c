#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backends/backend.h"
#include "core/fault.h"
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

  std::shared_ptr<Stream> shared_stream();
  /// Dropping the last reference waits for the stream's work. With `native`, it is another library's stream.
  std::shared_ptr<Stream> create_stream(std::optional<uint64_t> native = {});

  /// Waits for every stream, and throws a fault that has not been reported yet.
  void synchronize();
  /// Waits for every stream, and has their faults explained and kept for a later wait.
  void settle() noexcept;

 private:
  std::vector<std::shared_ptr<Stream>> streams();
  void retire(const std::shared_ptr<Stream>& stream) noexcept;

  std::unique_ptr<backend::Device> backend_;
  cilica_device_properties properties_;
  std::string label_;

  platform::Mutex mutex_;
  std::shared_ptr<Stream> shared_stream_;
  std::vector<std::shared_ptr<Stream>> streams_;
  std::optional<KernelFault> fault_of_released_stream_;
};

/// The name of a kind in CILICA_DEVICE.
const char* name_of(cilica_device_kind kind);

/// Throws unless `what`, which is on `owner`, can be used on `user`.
void check_same_device(const Device& user, const Device& owner, const char* what);

}  // namespace cilica
