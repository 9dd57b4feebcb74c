#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::targets {

/// Replaces the entry with a function of these parameters, and lowers its faults.
///
/// In OpenCL every thread must reach every barrier, even one that has returned or faulted. So a kernel with yields
/// becomes one loop with one barrier, in which the threads agree on the region that runs next.
llvm::Function& build_barrier_loop(llvm::Module& module, llvm::ArrayRef<llvm::Type*> parameters);

}  // namespace cilica::translator::targets
