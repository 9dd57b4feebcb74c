#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>

#include "backends/backend.h"
#include "backends/opencl/opencl_code.h"
#include "backends/opencl/opencl_library.h"
#include "backends/opencl/opencl_memory.h"
#include "backends/opencl/opencl_queue.h"
#include "error.h"

namespace cilica::backend::opencl {
namespace {

template <typename Value>
Value about(cl_device_id device, cl_device_info what) {
  return query<Value>(api().clGetDeviceInfo, device, what);
}

bool has_extension(cl_device_id device, const std::string& name) {
  return (" " + about<std::string>(device, CL_DEVICE_EXTENSIONS) + " ").find(" " + name + " ") != std::string::npos;
}

using Version = std::pair<uint32_t, uint32_t>;

/// Reads "OpenCL 1.2 ..." and "OpenCL C 1.2 ...".
Version read_version(cl_device_id device, cl_device_info what) {
  const auto text = about<std::string>(device, what);
  const char* end = text.data() + text.size();
  Version version;
  const char* dot =
      std::from_chars(text.data() + std::min(text.find_first_of("0123456789"), text.size()), end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

void check_usable(cl_device_id device) {
  const auto require = [](bool is_met, std::string_view reason) {
    if (!is_met) fail(CILICA_ERROR_NO_DEVICE, "{}", reason);
  };
  constexpr Version kOldest = {1, 2};
  require(about<cl_bool>(device, CL_DEVICE_AVAILABLE) != 0, "Its driver says that it is not available.");
  require(about<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) != 0, "Its driver has no compiler.");
  require(
      read_version(device, CL_DEVICE_VERSION) >= kOldest && read_version(device, CL_DEVICE_OPENCL_C_VERSION) >= kOldest,
      fmt::format("It has {}, and 1.2 is needed.", about<std::string>(device, CL_DEVICE_VERSION)));
  require(about<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) != 0, "It is big-endian.");
  require(about<std::string>(device, CL_DEVICE_PROFILE) == "FULL_PROFILE" || has_extension(device, "cles_khr_int64"),
          "It has no 64-bit integers.");
}

uint32_t read_flags(cl_device_id device) {
  constexpr cl_device_fp_config kExact = CL_FP_DENORM | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  const auto type = about<cl_device_type>(device, CL_DEVICE_TYPE);
  uint32_t flags = 0;
  // A simulator claims every type.
  if ((type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == CL_DEVICE_TYPE_GPU) flags |= CILICA_DEVICE_IS_GPU;
  if (has_extension(device, "cl_khr_fp64")) flags |= CILICA_DEVICE_HAS_FLOAT64;
  if (has_extension(device, "cl_khr_int64_base_atomics")) flags |= CILICA_DEVICE_HAS_INT64_ATOMICS;
  if ((about<cl_device_fp_config>(device, CL_DEVICE_SINGLE_FP_CONFIG) & kExact) == kExact) {
    flags |= CILICA_DEVICE_HAS_EXACT_FLOAT32;
  }
  if (about<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0) flags |= CILICA_DEVICE_SHARES_HOST_MEMORY;
  return flags;
}

DeviceInfo read_info(cl_device_id device, const std::string& platform) {
  const auto narrow = [](uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, INT32_MAX)); };
  DeviceInfo info;
  info.name = about<std::string>(device, CL_DEVICE_NAME);
  info.platform = platform;
  info.driver_version = about<std::string>(device, CL_DRIVER_VERSION);
  cilica_device_properties& properties = info.properties;
  properties.kind = CILICA_DEVICE_OPENCL;
  properties.flags = read_flags(device);
  properties.memory_bytes = about<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  properties.max_buffer_bytes = std::min<uint64_t>(about<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE), PTRDIFF_MAX);
  properties.shared_bytes_per_block = narrow(about<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE));
  properties.max_threads_per_block = narrow(about<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
  const auto sizes = about<std::array<size_t, 16>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  properties.max_block = {narrow(sizes[0]), narrow(sizes[1]), narrow(sizes[2])};
  properties.max_grid = kMaxGrid;
  properties.warp_size = 32;
  properties.processor_count = about<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  properties.clock_khz = about<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY) * 1000;
  std::tie(properties.version_major, properties.version_minor) = read_version(device, CL_DEVICE_VERSION);
  info.opencl_target.has_float64 = (properties.flags & CILICA_DEVICE_HAS_FLOAT64) != 0;
  info.opencl_target.has_int64_atomics = (properties.flags & CILICA_DEVICE_HAS_INT64_ATOMICS) != 0;
  return info;
}

class OpenClDevice final : public Device {
 public:
  OpenClDevice(cl_device_id device, const std::string& platform) : device_(device) {
    info_ = read_info(device, platform);
  }

  void warm_up() override { context(); }

  /// OpenCL cannot tell, so count what we have taken.
  uint64_t free_memory() override {
    const uint64_t total = info_.properties.memory_bytes;
    return total - std::min(total, context().allocated_bytes.load());
  }

  std::unique_ptr<Memory> allocate(size_t size) override {
    // Drivers allocate on first use, where running out is reported late or not at all.
    if (const uint64_t free = free_memory(); size > free) {
      fail(CILICA_ERROR_OUT_OF_MEMORY, "{} has no room for {} more bytes: {} are free.", info_.name, size, free);
    }
    return std::make_unique<OpenClMemory>(context(), size);
  }

  std::unique_ptr<PinnedMemory> allocate_pinned(size_t size) override {
    return std::make_unique<OpenClPinnedMemory>(context(), size);
  }
  std::unique_ptr<Queue> create_queue() override { return opencl::create_queue(context()); }
  std::unique_ptr<Code> compile(const translator::Kernel& kernel) override {
    return compile_kernel(context(), info_, kernel);
  }
  std::unique_ptr<Library> load(const std::string& source) override { return load_library(context(), source); }

 private:
  Context& context() {
    const std::lock_guard lock(mutex_);
    if (!context_) context_ = std::make_unique<Context>(device_);
    return *context_;
  }

  cl_device_id device_;
  platform::Mutex mutex_;
  std::unique_ptr<Context> context_;
};

/// Calls `clGetPlatformIDs` or `clGetDeviceIDs`, each of which has an error code for finding none.
template <typename Id, typename Function, typename... Arguments>
std::vector<Id> list(std::string_view action, Function function, Arguments... arguments) {
  cl_uint count = 0;
  const cl_int result = function(arguments..., 0, nullptr, &count);
  if (result == CL_PLATFORM_NOT_FOUND_KHR || result == CL_DEVICE_NOT_FOUND) return {};
  check(result, action);
  std::vector<Id> ids(count);
  if (count != 0) check(function(arguments..., count, ids.data(), nullptr), action);
  return ids;
}

bool is_gpu(const Device& device) { return (device.info().properties.flags & CILICA_DEVICE_IS_GPU) != 0; }

/// Keeps GPUs ahead of other devices.
void add_devices(cl_platform_id platform, Discovery& found) {
  const auto platform_name = query<std::string>(api().clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  const auto devices = list<cl_device_id>("list devices", api().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL);
  if (devices.empty()) found.notes.push_back(fmt::format("{} has no devices.", platform_name));
  for (cl_device_id device : devices) {
    std::string name = "A device";
    try {
      name = about<std::string>(device, CL_DEVICE_NAME);
      check_usable(device);
      auto added = std::make_unique<OpenClDevice>(device, platform_name);
      const auto place = is_gpu(*added)
                             ? std::ranges::partition_point(found.devices, is_gpu,
                                                            [](const auto& each) -> const Device& { return *each; })
                             : found.devices.end();
      found.devices.insert(place, std::move(added));
    } catch (const Error& error) {
      found.notes.push_back(fmt::format("{} ({}) is left out. {}", name, platform_name, error.what()));
    }
  }
}

/// PoCL starts by taking over SIGFPE for the whole process, to step over divisions by zero. The host's own divisions
/// would then give nonsense where .NET throws. Translated kernels test their divisors, so they do not need it.
class KeptDivisionHandler {
 public:
  KeptDivisionHandler() { sigaction(SIGFPE, nullptr, &handler_); }
  KeptDivisionHandler(const KeptDivisionHandler&) = delete;
  KeptDivisionHandler& operator=(const KeptDivisionHandler&) = delete;
  ~KeptDivisionHandler() { sigaction(SIGFPE, &handler_, nullptr); }

 private:
  struct sigaction handler_ = {};
};

}  // namespace

Discovery discover() {
  const KeptDivisionHandler handler;
  load_api();
  const auto platforms = list<cl_platform_id>("list platforms", api().clGetPlatformIDs);
  if (platforms.empty()) {
    fail(CILICA_ERROR_NO_DEVICE, "The ICD loader found no platform. Install your device's OpenCL driver.");
  }
  Discovery found;
  for (cl_platform_id platform : platforms) {
    try {
      add_devices(platform, found);
    } catch (const Error& error) {
      found.notes.push_back(fmt::format("A platform is left out. {}", error.what()));
    }
  }
  return found;
}

}  // namespace cilica::backend::opencl
