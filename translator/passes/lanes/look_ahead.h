#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// Emits, at a vector's start, the number of the last lane that is in lane 0's row for each of `Shapes::row_divisions`.
/// It is no more than `most`.
llvm::Value* last_lane_in_rows(LaneBuilder& builder, llvm::Value* most);

}  // namespace cilica::translator::lanes
