#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::passes {

/// Computes in 32 bits what is computed in 64, where every value is known to fit. Once a launch's sizes are known, that
/// holds for most of Python's integers, and for indices of type `long`.
void narrow_integers(llvm::Function& function);

}  // namespace cilica::translator::passes
