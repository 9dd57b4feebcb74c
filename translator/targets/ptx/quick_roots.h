#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// NVIDIA's exact square root and reciprocal are each a few instructions behind a test of the operand's range, and the
/// branches cost as much as the arithmetic. Where several lie in one stretch of code, this runs the whole stretch on
/// the quick ways and tests once. If any operand was out of range, the stretch runs again as it was.
void take_roots_quickly(llvm::Function& function);

}  // namespace cilica::translator::targets
