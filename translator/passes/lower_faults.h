#pragma once

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

/// Leads every fault of a function to one place, which fills in the report unless another thread already has. There is
/// no trap: that would ruin a CUDA context. `leave` ends the block in which the fault has been recorded.
void lower_faults(llvm::Function& function, llvm::function_ref<void(llvm::IRBuilderBase&)> leave);

}  // namespace cilica::translator::passes
