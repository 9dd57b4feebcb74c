#include "backends/cuda/cuda_code.h"

#include <array>

#include "backends/cached_code.h"
#include "error.h"

namespace cilica::backend::cuda {
namespace {

using Scope = Context::Scope;

/// Beyond this, shared memory must be dynamic and the function must ask for it.
constexpr uint32_t kPlainSharedBytes = 48 << 10;

class CudaLibrary final : public Library {
 public:
  CudaLibrary(Context& context, const DeviceInfo& device, const std::string& ptx)
      : module_(std::make_shared<CudaModule>(context, ptx, "the PTX")),
        device_(device),
        entries_(read_ptx_entries(ptx)) {}

  std::unique_ptr<Code> find(const std::string& name) override {
    return std::make_unique<CudaCode>(module_, name, device_, entries_.at(name));
  }

 private:
  std::shared_ptr<CudaModule> module_;
  const DeviceInfo& device_;
  PtxEntries entries_;
};

/// Loading PTX gives no binary to keep, but linking it does. Should that fail, loading the PTX will say why.
std::string finish(Context& context, const std::string& ptx) {
  const Scope cuda(context);
  LinkHandle link = nullptr;
  if (cuda->cuLinkCreate == nullptr || cuda->cuLinkCreate(0, nullptr, nullptr, &link) != kSuccess) return ptx;
  const std::unique_ptr<OpaqueLink, Result (*)(LinkHandle)> owner(link, cuda->cuLinkDestroy);
  void* binary = nullptr;
  size_t size = 0;
  const bool is_linked =
      cuda->cuLinkAddData(link, kJitInputPtx, ptx.c_str(), ptx.size() + 1, "kernel", 0, nullptr, nullptr) == kSuccess &&
      cuda->cuLinkComplete(link, &binary, &size) == kSuccess;
  return is_linked ? std::string(static_cast<const char*>(binary), size) : ptx;
}

std::unique_ptr<Code> load_kernel(Context& context, const DeviceInfo& device, const translator::DeviceSource& binary,
                                  const std::string& name) {
  if (binary.stack_bytes != 0) context.reserve_stack(binary.stack_bytes);
  auto module = std::make_shared<CudaModule>(context, binary.text, fmt::format("kernel '{}'", name));
  return std::make_unique<CudaCode>(std::move(module), binary.entry, device, std::nullopt, binary);
}

}  // namespace

CudaModule::CudaModule(Context& context, const std::string& code, std::string_view what) : context_(context) {
  constexpr size_t kLogBytes = 16 << 10;
  std::vector<char> log(kLogBytes + 1);
  std::array options = {kJitErrorLog, kJitErrorLogBytes};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers in the place of pointers.
  std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(kLogBytes)};
  const Scope cuda(context);
  const Result result = cuda->cuModuleLoadDataEx(&handle_, code.c_str(), options.size(), options.data(), values.data());
  cuda.check(result, fmt::format("compile {}", what), log.data());
}

CudaModule::~CudaModule() {
  context_.clean_up([&](const Scope& cuda) {
    cuda->cuCtxSynchronize();
    cuda->cuModuleUnload(handle_);
  });
}

CudaCode::CudaCode(std::shared_ptr<CudaModule> module, const std::string& entry, const DeviceInfo& device,
                   std::optional<std::vector<SourceParameter>> parameters, const translator::Regrouping& regrouping)
    : module_(std::move(module)),
      launch_action_(fmt::format("launch kernel '{}'", entry)),
      is_translated_(!parameters),
      grid_(regrouping.grid) {
  const Scope cuda(module_->context());
  cuda.check(cuda->cuModuleGetFunction(&function_, module_->handle(), entry.c_str()),
             fmt::format("load kernel '{}'", entry));
  const auto attribute = [&](FunctionAttribute which) {
    int value = 0;
    cuda.check(cuda->cuFuncGetAttribute(&value, which, function_), "read a kernel's limits");
    return static_cast<uint32_t>(value);
  };
  info_.max_threads_per_block =
      grid_ ? device.properties.max_threads_per_block : attribute(kFunctionMaxThreadsPerBlock);
  info_.rivals = regrouping.rivals;
  info_.static_shared_bytes = grid_ ? 0 : attribute(kFunctionSharedBytes);
  if (parameters) info_.source_parameters = std::move(*parameters);
  max_dynamic_shared_bytes_ = device.properties.shared_bytes_per_block - info_.static_shared_bytes;
}

KernelCall CudaCode::call_for(const Scope& cuda, const Launch& launch, Values& values) {
  const auto [blocks, threads] = grid_.value_or(launch.shape());
  const uint32_t dynamic_shared_bytes = grid_ ? 0 : launch.dynamic_shared_bytes;
  if (info_.static_shared_bytes + dynamic_shared_bytes > kPlainSharedBytes && !has_large_shared_memory_) {
    const auto bytes = static_cast<int>(max_dynamic_shared_bytes_);
    cuda.check(cuda->cuFuncSetAttribute(function_, kFunctionMaxDynamicSharedBytes, bytes), "enlarge shared memory");
    has_large_shared_memory_ = true;
  }

  auto* block = const_cast<std::byte*>(launch.argument_block.data());
  values[0] = block;
  if (!is_translated_) {
    for (size_t i = 0; i < launch.arguments.size(); ++i) values.at(i) = block + launch.arguments[i].block_offset;
  }
  return {function_, blocks, threads, dynamic_shared_bytes, values.data(), nullptr};
}

void CudaCode::launch(StreamHandle stream, const Launch& launch) {
  const Scope cuda(module_->context());
  Values values;
  auto [function, blocks, threads, dynamic_shared_bytes, pointers, extra] = call_for(cuda, launch, values);
  cuda.check(cuda->cuLaunchKernel(function, blocks[0], blocks[1], blocks[2], threads[0], threads[1], threads[2],
                                  dynamic_shared_bytes, stream, pointers, extra),
             launch_action_);
}

std::unique_ptr<Code> compile_kernel(Context& context, const DeviceInfo& device, const translator::Kernel& kernel) {
  const translator::PtxTarget& target = device.ptx_target;
  const disk_cache::Key key = disk_cache::key_of(
      {fmt::format("cuda {} {} {}", target.compute_capability, target.driver_version, target.resident_threads),
       device.name, kernel.fingerprint(), kernel.line_numbers()});
  try {
    if (const auto binary = load_binary(key)) return load_kernel(context, device, *binary, kernel.name());
  } catch (const Error& error) {
    // Another build of the driver may have made it.
    if (error.status() != CILICA_ERROR_COMPILE && error.status() != CILICA_ERROR_DRIVER) throw;
  }

  translator::DeviceSource source = kernel.to_ptx(target);
  if (source.static_shared_bytes > kPlainSharedBytes) {
    fail(CILICA_ERROR_UNSUPPORTED,
         "Kernel '{}' allocates {} bytes of shared memory, and CUDA allows {}. Use dynamic shared memory for more.",
         kernel.name(), source.static_shared_bytes, kPlainSharedBytes);
  }
  source.text = finish(context, source.text);
  std::unique_ptr<Code> code = load_kernel(context, device, source, kernel.name());
  store_binary(key, source);
  return code;
}

std::unique_ptr<Library> load_library(Context& context, const DeviceInfo& device, const std::string& ptx) {
  return std::make_unique<CudaLibrary>(context, device, ptx);
}

}  // namespace cilica::backend::cuda
