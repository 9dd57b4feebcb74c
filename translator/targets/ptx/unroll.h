#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Unrolls short innermost loops that LLVM has left rolled, those with several exits above all. A GPU issues one
/// instruction at a time, so a loop's counter and branch cost as much as its arithmetic, and loads from several passes
/// can be in flight together.
void unroll_short_loops(llvm::Function& function);

}  // namespace cilica::translator::targets
