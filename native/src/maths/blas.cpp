#include "maths/blas.h"

#include "maths/vendor_library.h"

namespace cilica::maths {
namespace {

const char* run_first_that_can(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call) {
  const cilica_device_kind kind = job.device().properties().kind;
  if (kind == CILICA_DEVICE_CUDA && try_cublas(job, call)) return "cuBLAS";
  if (kind == CILICA_DEVICE_OPENCL && try_clblast(job, call)) return "CLBlast";
  if (kind == CILICA_DEVICE_CPU && try_openblas(job, call)) return "OpenBLAS";
  if (try_own_blas(job, *call)) return kOwnProvider;
  if (kind != CILICA_DEVICE_CPU && try_openblas(job, call)) return "OpenBLAS";
  fail(CILICA_ERROR_UNSUPPORTED,
       "{} needs a BLAS library, and none was found. Install {}OpenBLAS (libopenblas0 on Debian and Ubuntu).",
       call->name, kind == CILICA_DEVICE_CUDA ? "cuBLAS (NVIDIA's libcublas) or " : "");
}

}  // namespace

const char* run_blas(const algorithms::Job& job, BlasCall call) {
  const auto shared = std::make_shared<BlasCall>(std::move(call));
  if (shared->has_outputs()) {
    job.refuse_graph();
    job.stream().synchronize();
  }
  const char* provider = run_first_that_can(job, shared);
  shared->hand_over_outputs();
  return provider;
}

}  // namespace cilica::maths
