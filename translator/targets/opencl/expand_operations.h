#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Rewrites what OpenCL C has no word for: block copies, overflow checks, misaligned accesses, and the atomic updates
/// that version 1.2 lacks. The printer then only prints.
void expand_operations(llvm::Function& function);

}  // namespace cilica::translator::targets
