#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Barriers, warp calls and faults on NVIDIA's hardware, which counts a thread that has exited as arrived.
///
/// A faulted thread joins one more barrier, voting to stop, so that its block never computes on with shared data that
/// is missing. A barrier is the unaligned kind, which pairs with any other: threads that wait at different ones cannot
/// hang, and they notice by comparing the barriers' numbers.
void lower_ptx_collectives_and_faults(llvm::Function& entry);

}  // namespace cilica::translator::targets
