#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::passes {

/// Turns a long function's little-used stack slots into values, by searching back from each load.
///
/// LLVM's own promotion walks everything that a store dominates, once for each slot. A long method has slots in
/// proportion to its length, so that takes quadratic time, although most of them live for only a few lines.
void promote_short_lived_slots(llvm::Function& function);

}  // namespace cilica::translator::passes
