#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::passes {

/// Computes in float what is computed in double from floats, where that gives the same bits. `Math.Sqrt(x)` on a float,
/// and VB's `CInt` and `^ 2`, then need no double, which some devices lack and most GPUs are slow at. LLVM's
/// InstCombine does part of this, but also makes code that the OpenCL printer cannot take.
void narrow_reals(llvm::Module& module);

}  // namespace cilica::translator::passes
