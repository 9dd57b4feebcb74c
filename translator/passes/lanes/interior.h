// A version of a kernel for the threads away from any edge, whose lanes all run.
#pragma once

#include "passes/lanes/lane_builder.h"
#include "passes/pass_runner.h"
#include "translator/targets.h"

namespace cilica::translator::lanes {

/// Each comparison that depends on the thread's position alone, and comes out alike for nearly all threads, becomes a
/// constant. The other threads leave at the very start. Whether there were any such comparisons.
bool assume_interior(llvm::Function& entry, const Grid& grid, passes::PassRunner& runner);

/// As `widen`, for such a function. The vector goes to `edge` instead, having done nothing, if any of its threads is at
/// an edge, or if its lanes end before the last. `last` is the last one on offer.
void widen_interior(LaneBuilder& builder, llvm::Value* last, llvm::BasicBlock& edge);

}  // namespace cilica::translator::lanes
