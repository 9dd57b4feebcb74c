#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Limits atomic updates to the device, and mends the two cases in which NVIDIA's instructions would be wrong: an
/// address in the thread's own memory, and an addition of floats that involves denormals.
void lower_ptx_atomics(llvm::Function& function);

}  // namespace cilica::translator::targets
