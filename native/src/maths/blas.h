#pragma once

#include "maths/blas_call.h"

namespace cilica::maths {

/// Runs the routine by the best means that there is, and names that.
const char* run_blas(const algorithms::Job& job, BlasCall call);

// Each of these does nothing, and gives false, if it is absent or lacks the routine.
bool try_cublas(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call);
bool try_clblast(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call);
/// For another device than the CPU, the arrays go to the host and back.
bool try_openblas(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call);
bool try_own_blas(const algorithms::Job& job, BlasCall& call);

}  // namespace cilica::maths
