#pragma once

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

/// Where one thread does the work of several: says for which of them a fault is raised. `which` is one of the thread's
/// or the block's indices. The call is replaced. The first word on each index stands.
llvm::CallInst* blame(llvm::CallInst& fault, kernel::Position which, llvm::Value* index);

/// Leads every fault of a function to one place, which fills in the report unless another thread already has. There is
/// no trap: that would ruin a CUDA context. `leave` ends the block in which the fault has been recorded.
void lower_faults(llvm::Function& function, llvm::function_ref<void(llvm::IRBuilderBase&)> leave);

}  // namespace cilica::translator::passes
