// The functions that inlining leaves behind. These passes make them ordinary functions that any target with a call
// stack can compile: only the entry then faults, or asks where its thread is.
#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Barriers and warp calls are lowered by cutting the entry, so they must be in it.
std::vector<kernel::PlacedRefusal> misplaced_in_recursion(kernel::Draft& draft);

/// Makes a call fault when it nests too deeply, and notes the cycle for targets that must refuse it.
void limit_recursion(kernel::Draft& draft);

/// Passes each recursive function a context, which brings the launch's values in and takes a fault out.
void unwind_recursion(llvm::Module& module);

}  // namespace cilica::translator::passes
