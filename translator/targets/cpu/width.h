// Whether a kernel's threads run in lanes, and in how many.
#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>

#include "passes/lanes/analysis.h"

namespace cilica::translator::lanes {

/// What keeps the kernel to one thread at a time, to follow "because", or null if nothing does.
const char* obstacle_in_shapes(const Analysis& analysis);

/// The 32-bit lanes of one register; 1 if the processor has no vectors.
unsigned native_width(const llvm::TargetTransformInfo& machine);

/// Whether enough accesses are made under a mask for a version without one to be worth compiling.
bool masks_are_dear(const Analysis& analysis);

bool lanes_pay(const Analysis& analysis, const llvm::TargetTransformInfo& machine);

/// Several registers a value hide the latency of each operation, as long as the registers last.
unsigned best_width(const Analysis& analysis, const llvm::TargetTransformInfo& machine);

}  // namespace cilica::translator::lanes
