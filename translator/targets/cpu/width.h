// Whether a kernel's threads run in lanes, and in how many.
#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>

#include "passes/lanes/shapes.h"

namespace cilica::translator::lanes {

/// What keeps the kernel to one thread at a time, to follow "because", or null if nothing does.
const char* obstacle_in_shapes(const Schedule& schedule, const Shapes& shapes);

/// The 32-bit lanes of one register; 1 if the processor has no vectors.
unsigned native_width(const llvm::TargetTransformInfo& machine);

bool lanes_pay(const Schedule& schedule, const Shapes& shapes, const llvm::TargetTransformInfo& machine);

/// Several registers a value hide the latency of each operation, as long as the registers last.
unsigned best_width(const Schedule& schedule, const Shapes& shapes, const llvm::TargetTransformInfo& machine);

}  // namespace cilica::translator::lanes
