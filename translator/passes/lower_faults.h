#pragma once

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

struct FaultExit {
  /// Gives the address of the `Report`.
  llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&)> report;
  /// Ends the block in which the fault has been recorded.
  llvm::function_ref<void(llvm::IRBuilderBase&)> leave;
};

/// Leads every fault of a function to one place, which fills in the report unless another thread already has. There is
/// no trap: that would ruin a CUDA context.
void lower_faults(llvm::Function& function, FaultExit exit);

}  // namespace cilica::translator::passes
