// A GPU thread has nothing to do while it waits for a load, unless several passes of its loop are in flight. Both
// functions take loops in LLVM's simplified and closed form, and tell whether they changed any.
#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Removes innermost loops of a known, small number of passes. One that indexes a local array may be longer, since the
/// array can then stay in registers.
bool unroll_whole_loops(llvm::Function& function);

/// Repeats the bodies of short innermost loops.
bool unroll_short_loops(llvm::Function& function);

}  // namespace cilica::translator::targets
