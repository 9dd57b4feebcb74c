#include "backends/cuda/cuda_context.h"

#include "backends/backend.h"
#include "error.h"

namespace cilica::backend::cuda {
namespace {

bool ruins_context(Result result) {
  return result == kEccUncorrectable || result == kIllegalAddress || result == kLaunchTimeout || result == kAssert ||
         (result >= kHardwareStackError && result <= kLaunchFailed) || result == kTensorMemoryLeak ||
         result == kMpsClientTerminated;
}

const char* advice_for(Result result) {
  switch (result) {
    case kDeinitialized:
      return " The driver is shutting down because the process is ending.";
    case kStubLibrary:
      return " The library found is the toolkit's stub, not the driver. Take its folder off the library path.";
    case kNoDevice:
      return " Check that an NVIDIA GPU is present and that CUDA_VISIBLE_DEVICES does not hide it.";
    case kJitCompilerNotFound:
      return " The driver's PTX compiler, libnvidia-ptxjitcompiler, is missing. Install all of the driver.";
    case kUnsupportedPtxVersion:
      return " The PTX is newer than the driver. Lower its .version, or update the driver.";
    case kJitCompilationDisabled:
      return " Unset CUDA_DISABLE_PTX_JIT and CUDA_DISABLE_JIT.";
    case kLaunchOutOfResources:
      return " Use a smaller block.";
    case kLaunchTimeout:
      return " A GPU that drives a display stops long kernels. Split the work into shorter launches.";
    case kSystemDriverMismatch:
      return " The driver's library and kernel module differ in version. Restart the machine after an update.";
    default:
      return "";
  }
}

cilica_status status_of(Result result) {
  switch (result) {
    case kOutOfMemory:
      return CILICA_ERROR_OUT_OF_MEMORY;
    case kNoBinaryForGpu:
    case kInvalidPtx:
    case kUnsupportedPtxVersion:
      return CILICA_ERROR_COMPILE;
    default:
      return CILICA_ERROR_DRIVER;
  }
}

}  // namespace

std::string describe(const Api& api, Result result) {
  const char* text = nullptr;
  if (api.cuGetErrorString(result, &text) != kSuccess || text == nullptr) text = "no description";
  return fmt::format("{} (error {}).{}", text, result, advice_for(result));
}

Context::Scope::Scope(Context& context, bool even_if_lost) : context_(context) {
  if (context.process_.is_inherited()) fail(CILICA_ERROR_DEVICE_LOST, "{}", kForkAdvice);
  if (!even_if_lost) check(context.fatal_result_.load(std::memory_order_relaxed), "go on");
  ContextHandle ours = context.handle();
  check(context.api_.cuCtxGetCurrent(&previous_), "read the current context");
  if (previous_ == ours) return;
  // Setting replaces the top of the thread's stack, and setting null pops it, so the way back is one call as well.
  check(context.api_.cuCtxSetCurrent(ours), "make its context current");
  // On a thread with no context, the CUDA runtime would make this very one current by itself. Leaving it there saves
  // two driver calls on every later launch.
  has_switched_ = previous_ != nullptr || context.device_ != 0;
}

Context::Scope::~Scope() {
  if (has_switched_) context_.api_.cuCtxSetCurrent(previous_);
}

ContextHandle Context::handle() {
  if (ContextHandle handle = handle_.load(std::memory_order_acquire)) return handle;
  const std::lock_guard lock(mutex_);
  if (handle_ == nullptr) {
    ContextHandle handle = nullptr;
    if (const Result result = api_.cuDevicePrimaryCtxRetain(&handle, device_)) raise(result, "open the device");
    handle_ = handle;
  }
  return handle_;
}

void Context::reserve_stack(size_t bytes) {
  const Scope cuda(*this);
  const std::lock_guard lock(mutex_);
  size_t current = 0;
  cuda.check(cuda->cuCtxGetLimit(&current, kLimitStackSize), "read the stack limit");
  if (current >= bytes) return;
  cuda.check(cuda->cuCtxSetLimit(kLimitStackSize, bytes), fmt::format("give each thread {} bytes of stack", bytes));
}

void Context::raise(Result result, std::string_view action, std::string_view log) {
  if (ruins_context(result)) {
    Result none = kSuccess;
    fatal_result_.compare_exchange_strong(none, result);
    fail(CILICA_ERROR_DEVICE_LOST, "The CUDA device is lost until the process restarts: {}",
         describe(api_, fatal_result_));
  }
  fail(status_of(result), "CUDA could not {}: {}{}{}", action, describe(api_, result), log.empty() ? "" : "\n", log);
}

}  // namespace cilica::backend::cuda
