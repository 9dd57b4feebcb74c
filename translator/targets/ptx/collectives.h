#pragma once

#include "passes/pass_runner.h"

namespace cilica::translator::targets {

/// Barriers, warp calls and faults on NVIDIA's hardware, which counts a thread that has exited as arrived.
///
/// A faulted thread joins one more barrier, voting to stop, so that its block never computes on with shared data that
/// is missing. A barrier is the unaligned kind, which pairs with any other: threads that wait at different ones cannot
/// hang, and they notice by comparing the barriers' numbers. What provably cannot happen is not paid for.
///
/// `block_threads` is 0 if it is not known.
void lower_ptx_collectives_and_faults(llvm::Function& entry, uint32_t block_threads);

/// A check that might fail makes every barrier carry a vote, and cannot be hoisted out of a loop that waits. So in a
/// kernel whose threads keep together, this tries harder to prove the checks first.
void prove_checks_around_waits(llvm::Function& entry, passes::PassRunner& runner);

}  // namespace cilica::translator::targets
