#pragma once

#include "backends/backend.h"
#include "backends/cuda/cuda_context.h"
#include "backends/cuda/ptx_entries.h"

namespace cilica::backend::cuda {

/// PTX that the driver has compiled, or a binary that it has loaded.
class CudaModule {
 public:
  /// `what` names the code in errors.
  CudaModule(Context& context, const std::string& code, std::string_view what);
  CudaModule(const CudaModule&) = delete;
  CudaModule& operator=(const CudaModule&) = delete;
  ~CudaModule();

  [[nodiscard]] Context& context() const { return context_; }
  [[nodiscard]] ModuleHandle handle() const { return handle_; }

 private:
  Context& context_;
  ModuleHandle handle_ = nullptr;
};

class CudaCode final : public Code {
 public:
  /// `parameters` is empty for a translated kernel, which takes the argument block whole.
  CudaCode(std::shared_ptr<CudaModule> module, const std::string& entry, const DeviceInfo& device,
           std::optional<std::vector<SourceParameter>> parameters, const translator::Regrouping& regrouping = {});

  using Values = std::array<void*, translator::kMaxBlockBytes / translator::kBlockAlignment>;

  /// The result points into `values` and the launch's argument block.
  KernelCall call_for(const Context::Scope& cuda, const Launch& launch, Values& values);
  void launch(StreamHandle stream, const Launch& launch);

 private:
  std::shared_ptr<CudaModule> module_;
  FunctionHandle function_ = nullptr;
  std::string launch_action_;
  bool is_translated_;
  std::optional<translator::Grid> grid_;  ///< Replaces each launch's.
  uint32_t max_dynamic_shared_bytes_ = 0;
  std::atomic<bool> has_large_shared_memory_ = false;
};

std::unique_ptr<Code> compile_kernel(Context& context, const DeviceInfo& device, const translator::Kernel& kernel);
std::unique_ptr<Library> load_library(Context& context, const DeviceInfo& device, const std::string& ptx);

}  // namespace cilica::backend::cuda
