#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// Emits the choice of how many threads this vector takes, tells the block loop, and gives their mask. A vector ends at
/// the end of the block's row, and at the end of each of `Shapes::row_divisions`' rows. `row_length` may be 0.
llvm::Value* emit_first_lanes(LaneBuilder& builder, unsigned row_length);

}  // namespace cilica::translator::lanes
