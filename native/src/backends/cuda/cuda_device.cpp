#include <algorithm>
#include <array>

#include "backends/backend.h"
#include "backends/cuda/cuda_code.h"
#include "backends/cuda/cuda_graph.h"
#include "backends/cuda/cuda_queue.h"
#include "error.h"
#include "platform/shared_library.h"

namespace cilica::backend::cuda {
namespace {

/// The first driver that takes PTX 6.0, which brought the synchronising forms of barriers and warp instructions.
constexpr int kOldestDriver = 9000;

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

void check_start(const Api& api, Result result) {
  if (result != kSuccess) fail(CILICA_ERROR_NO_DEVICE, "The driver could not be used: {}", describe(api, result));
}

DeviceInfo read_info(const Api& api, DeviceNumber device, int driver_version) {
  const auto attribute = [&](DeviceAttribute which) {
    int value = 0;
    check_start(api, api.cuDeviceGetAttribute(&value, which, device));
    return static_cast<uint32_t>(value);
  };
  std::array<char, 256> name{};
  check_start(api, api.cuDeviceGetName(name.data(), name.size() - 1, device));
  size_t memory_bytes = 0;
  check_start(api, api.cuDeviceTotalMem(&memory_bytes, device));

  DeviceInfo info;
  info.name = name.data();
  info.platform = "NVIDIA CUDA";
  info.driver_version = version_text(driver_version);
  cilica_device_properties& properties = info.properties;
  properties.kind = CILICA_DEVICE_CUDA;
  properties.flags = CILICA_DEVICE_IS_GPU | CILICA_DEVICE_HAS_FLOAT64 | CILICA_DEVICE_HAS_INT64_ATOMICS |
                     CILICA_DEVICE_HAS_EXACT_FLOAT32;
  if (attribute(kIntegrated) != 0) properties.flags |= CILICA_DEVICE_SHARES_HOST_MEMORY;
  properties.memory_bytes = properties.max_buffer_bytes = memory_bytes;
  properties.shared_bytes_per_block = std::max(attribute(kMaxSharedPerBlock), attribute(kMaxSharedPerBlockOptIn));
  properties.max_threads_per_block = attribute(kMaxThreadsPerBlock);
  properties.max_block = {attribute(kMaxBlockX), attribute(kMaxBlockY), attribute(kMaxBlockZ)};
  properties.max_grid = {attribute(kMaxGridX), attribute(kMaxGridY), attribute(kMaxGridZ)};
  properties.warp_size = attribute(kWarpSize);
  properties.processor_count = attribute(kMultiprocessorCount);
  properties.clock_khz = attribute(kClockRate);
  properties.version_major = attribute(kComputeCapabilityMajor);
  properties.version_minor = attribute(kComputeCapabilityMinor);
  info.ptx_target = {properties.version_major * 10 + properties.version_minor, static_cast<uint32_t>(driver_version),
                     std::max(properties.processor_count * attribute(kMaxThreadsPerMultiprocessor), 1U)};
  return info;
}

class CudaDevice final : public Device {
 public:
  CudaDevice(const Api& api, DeviceNumber device, int driver_version) : context_(api, device), number_(device) {
    info_ = read_info(api, device, driver_version);
  }

  void warm_up() override { const Context::Scope cuda(context_); }

  void in_context(const std::function<void()>& body) override {
    const Context::Scope cuda(context_);
    body();
  }

  uint64_t free_memory() override {
    const Context::Scope cuda(context_);
    size_t free = 0;
    size_t total = 0;
    cuda.check(cuda->cuMemGetInfo(&free, &total), "measure free memory");
    return free;
  }

  std::unique_ptr<Memory> allocate(size_t size) override { return allocate_memory(context_, size); }
  std::unique_ptr<PinnedMemory> allocate_pinned(size_t size) override { return allocate_pinned_memory(context_, size); }
  std::unique_ptr<Queue> create_queue() override { return cuda::create_queue(context_); }
  std::unique_ptr<Queue> borrow_queue(uint64_t native) override { return cuda::create_queue(context_, native); }

  int32_t cuda_attribute(uint32_t attribute) override {
    int value = 0;
    if (const Result result = context_.api().cuDeviceGetAttribute(&value, static_cast<int>(attribute), number_))
      fail(CILICA_ERROR_DRIVER, "CUDA could not read a device's attribute: {}", describe(context_.api(), result));
    return value;
  }

  bool owns_address(uint64_t address) override {
    const Context::Scope cuda(context_);
    int owner = -1;
    const Result result = cuda->cuPointerGetAttribute(&owner, kPointerDeviceOrdinal, static_cast<Pointer>(address));
    if (result != kInvalidValue) cuda.check(result, "look up an address");
    return result == kSuccess && owner == number_;
  }

  std::unique_ptr<Code> compile(const translator::Kernel& kernel) override {
    return compile_kernel(context_, info_, kernel);
  }
  std::unique_ptr<Batch> make_batch(std::span<const CodeLaunch> launches) override {
    return context_.api().cuGraphCreate != nullptr ? std::make_unique<CudaGraph>(context_, launches) : nullptr;
  }
  std::unique_ptr<Library> load(const std::string& source) override { return load_library(context_, info_, source); }

 private:
  Context context_;
  DeviceNumber number_;
};

}  // namespace

Discovery discover() {
  const platform::SharedLibrary library(platform::Driver::Cuda);
  Api api;
#define CILICA_BIND(name, version, ...) library.bind(api.name, #name #version);
  CILICA_CUDA_FUNCTIONS(CILICA_BIND)
#undef CILICA_BIND
#define CILICA_BIND(name, version, ...) library.try_bind(api.name, #name #version);
  CILICA_OPTIONAL_CUDA_FUNCTIONS(CILICA_BIND)
#undef CILICA_BIND

  check_start(api, api.cuInit(0));
  int version = 0;
  check_start(api, api.cuDriverGetVersion(&version));
  if (version < kOldestDriver) {
    fail(CILICA_ERROR_NO_DEVICE, "The driver is for CUDA {}, and {} or later is needed. Update the driver.",
         version_text(version), version_text(kOldestDriver));
  }
  int count = 0;
  check_start(api, api.cuDeviceGetCount(&count));

  Discovery found;
  found.notes.push_back(fmt::format("Loaded {}, for CUDA {}.", library.name(), version_text(version)));
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    try {
      DeviceNumber device = 0;
      check_start(api, api.cuDeviceGet(&device, ordinal));
      found.devices.push_back(std::make_unique<CudaDevice>(api, device, version));
    } catch (const Error& error) {
      found.notes.push_back(fmt::format("GPU {} is left out. {}", ordinal, error.what()));
    }
  }
  return found;
}

}  // namespace cilica::backend::cuda
