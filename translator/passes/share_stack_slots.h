#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::passes {

/// Inlining gives each call its own copy of a helper's arrays. This lets large slots that are never in use at the same
/// time have the same memory.
void share_stack_slots(llvm::Function& function);

}  // namespace cilica::translator::passes
