#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Resolves each `ReadOnly` of a function, refusing the writes that would reach only a copy. Whether there were any.
bool refuse_lost_writes(llvm::Function& function);

/// Marks the array parameters that the kernel may write, so that the others need not be copied back. A variable that it
/// may write becomes an array of one element; the others are passed by value.
void find_writes(kernel::Draft& draft);

}  // namespace cilica::translator::passes
