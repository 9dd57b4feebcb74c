#pragma once

#include "passes/pass_runner.h"

namespace cilica::translator::passes {

/// Folds what the ranges of values decide. LLVM would also divide small numbers in 8 or 16 bits, which hides from the
/// lanes that `i / width` is a row, so those divisions are put back in 32.
void propagate_ranges(llvm::Function& function, PassRunner& runner);

}  // namespace cilica::translator::passes
