#include "backends/opencl/opencl_code.h"

#include <algorithm>
#include <array>

#include "backends/cached_code.h"
#include "backends/opencl/opencl_memory.h"
#include "error.h"

namespace cilica::backend::opencl {
namespace {

class TranslatedCode final : public OpenClCode {
 public:
  TranslatedCode(const Context& context, cl_program program, const translator::DeviceSource& source, std::string name)
      : OpenClCode(context, program, source.entry, std::move(name)), uses_dynamic_shared_(source.uses_dynamic_shared) {
    info_.static_shared_bytes = std::max(info_.static_shared_bytes, source.static_shared_bytes);
  }

  [[nodiscard]] bool can_fault() const override { return true; }

 private:
  std::vector<OwnedBuffer> set_arguments(cl_mem report, const Launch& launch) override {
    cl_uint index = 0;
    set_buffer(index++, report);
    for (const Argument& array : launch.arguments) {
      set_buffer(index++, array.memory == nullptr ? nullptr : OpenClMemory::handle(*array.memory));
    }
    set_argument(index++, launch.argument_block.size(), launch.argument_block.data());
    if (uses_dynamic_shared_) set_shared_memory(index, launch);
    return {};
  }

  bool uses_dynamic_shared_;
};

void check_parameter_size(const Context& context, const translator::Kernel& kernel, bool uses_dynamic_shared) {
  const translator::Signature& signature = kernel.signature();
  const auto arrays = std::ranges::count_if(signature.parameters, [](const auto& each) { return each.rank != 0; });
  const size_t pointers = static_cast<size_t>(arrays) + (uses_dynamic_shared ? 2 : 1);
  const size_t pointer_bytes = query<cl_uint>(api().clGetDeviceInfo, context.device, CL_DEVICE_ADDRESS_BITS) / 8;
  const size_t needed = signature.block_bytes + pointers * pointer_bytes;
  const auto limit = query<size_t>(api().clGetDeviceInfo, context.device, CL_DEVICE_MAX_PARAMETER_SIZE);
  if (needed > limit) {
    fail(CILICA_ERROR_UNSUPPORTED,
         "The arguments of kernel '{}' take {} bytes, and this device allows {}. Pass large values in an array.",
         kernel.name(), needed, limit);
  }
}

OwnedProgram build(const Context& context, OwnedProgram program, std::string options, std::string_view what) {
  options += " -cl-std=CL1.2";
  const auto floats = query<cl_device_fp_config>(api().clGetDeviceInfo, context.device, CL_DEVICE_SINGLE_FP_CONFIG);
  if ((floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) options += " -cl-fp32-correctly-rounded-divide-sqrt";

  const cl_int result = api().clBuildProgram(program.get(), 1, &context.device, options.c_str(), nullptr, nullptr);
  if (result == CL_BUILD_PROGRAM_FAILURE) {
    fail(CILICA_ERROR_COMPILE, "OpenCL could not compile {}:\n{}", what,
         query<std::string>(api().clGetProgramBuildInfo, program.get(), context.device, CL_PROGRAM_BUILD_LOG));
  }
  check(result, fmt::format("compile {}", what));
  return program;
}

/// Warnings about generated code are of no use to the user, and some drivers print them.
constexpr const char* kOwnOptions = "-w";

/// Empty if the driver gives none.
std::string binary_of(cl_program program) {
  std::string binary(query<size_t>(api().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
  char* start = binary.data();
  const cl_int result =
      api().clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, static_cast<void*>(&start), nullptr);
  return result == CL_SUCCESS ? binary : std::string();
}

/// Null if there is none, or if the driver will not take it.
std::unique_ptr<Code> load_cached(const Context& context, const disk_cache::Key& key, const std::string& name) {
  const std::optional<translator::DeviceSource> binary = load_binary(key);
  if (!binary) return nullptr;
  const size_t size = binary->text.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary->text.data());
  try {
    OwnedProgram program(create("take a binary", api().clCreateProgramWithBinary, context.handle.get(), 1,
                                &context.device, &size, &bytes, nullptr));
    return std::make_unique<TranslatedCode>(context, build(context, std::move(program), kOwnOptions, name).get(),
                                            *binary, name);
  } catch (const Error&) {
    return nullptr;
  }
}

}  // namespace

OwnedProgram build_program(const Context& context, const std::string& source, std::string options,
                           std::string_view what) {
  const char* text = source.c_str();
  OwnedProgram program(create("take source", api().clCreateProgramWithSource, context.handle.get(), 1, &text, nullptr));
  return build(context, std::move(program), std::move(options), what);
}

OpenClCode::OpenClCode(const Context& context, cl_program program, const std::string& entry, std::string name)
    : kernel_(create(fmt::format("load kernel '{}'", name), api().clCreateKernel, program, entry.c_str())),
      name_(std::move(name)) {
  const auto limits = api().clGetKernelWorkGroupInfo;
  info_.max_threads_per_block =
      static_cast<uint32_t>(query<size_t>(limits, handle(), context.device, CL_KERNEL_WORK_GROUP_SIZE));
  info_.static_shared_bytes =
      static_cast<uint32_t>(query<cl_ulong>(limits, handle(), context.device, CL_KERNEL_LOCAL_MEM_SIZE));
  // NVIDIA's driver answers 256 for kernels that it runs in larger groups.
  constexpr cl_uint kNvidia = 0x10de;
  info_.may_exceed_max_threads = query<cl_uint>(api().clGetDeviceInfo, context.device, CL_DEVICE_VENDOR_ID) == kNvidia;
}

void OpenClCode::enqueue(cl_command_queue queue, cl_mem report, const Launch& launch) {
  const std::array<size_t, 3> local = {launch.block.x, launch.block.y, launch.block.z};
  const std::array<size_t, 3> global = {local[0] * launch.grid.x, local[1] * launch.grid.y, local[2] * launch.grid.z};
  const std::lock_guard lock(mutex_);
  const std::vector<OwnedBuffer> temporaries = set_arguments(report, launch);
  const cl_int result =
      api().clEnqueueNDRangeKernel(queue, handle(), 3, nullptr, global.data(), local.data(), 0, nullptr, nullptr);
  if (result == CL_SUCCESS) return;
  const size_t threads = local[0] * local[1] * local[2];
  if (result == CL_INVALID_WORK_GROUP_SIZE ||
      (result == CL_OUT_OF_RESOURCES && threads > info_.max_threads_per_block)) {
    reject(
        "The driver cannot run kernel '{}' in blocks of {} x {} x {}. Use the size that the kernel requires, if it "
        "names one, or at most {} threads.",
        name_, local[0], local[1], local[2], info_.max_threads_per_block);
  }
  raise(result, fmt::format("launch kernel '{}' with {} threads in a block", name_, threads));
}

void OpenClCode::set_argument(cl_uint index, size_t size, const void* value) {
  const cl_int result = api().clSetKernelArg(handle(), index, size, value);
  if (result == CL_INVALID_ARG_SIZE && !can_fault()) {
    reject("Kernel '{}', parameter {}: the value has {} bytes, which is not the parameter's size.", name_, index + 1,
           size);
  }
  if (result != CL_SUCCESS) raise(result, fmt::format("set parameter {} of kernel '{}'", index + 1, name_));
}

void OpenClCode::set_shared_memory(cl_uint index, const Launch& launch) {
  set_argument(index, std::max<size_t>(launch.dynamic_shared_bytes, 1), nullptr);  // Zero is not allowed.
}

std::unique_ptr<Code> compile_kernel(const Context& context, const DeviceInfo& device,
                                     const translator::Kernel& kernel) {
  // Drivers for processors keep binaries themselves, and compile all over again when asked for one.
  const bool is_cached = (device.properties.flags & CILICA_DEVICE_IS_GPU) != 0;
  const disk_cache::Key key =
      disk_cache::key_of({"opencl", device.platform, device.name, device.driver_version, kernel.fingerprint()});
  if (std::unique_ptr<Code> code = is_cached ? load_cached(context, key, kernel.name()) : nullptr) return code;

  translator::DeviceSource source = kernel.to_opencl(device.opencl_target);
  check_parameter_size(context, kernel, source.uses_dynamic_shared);
  if (source.static_shared_bytes > device.properties.shared_bytes_per_block) {
    fail(CILICA_ERROR_UNSUPPORTED, "Kernel '{}' allocates {} bytes of shared memory, and {} has {}.", kernel.name(),
         source.static_shared_bytes, device.name, device.properties.shared_bytes_per_block);
  }
  const OwnedProgram program =
      build_program(context, source.text, kOwnOptions, fmt::format("kernel '{}'", kernel.name()));
  source.text = is_cached ? binary_of(program.get()) : std::string();
  if (!source.text.empty()) store_binary(key, source);
  return std::make_unique<TranslatedCode>(context, program.get(), source, kernel.name());
}

}  // namespace cilica::backend::opencl
