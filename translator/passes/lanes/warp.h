#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// Emits a vote, a shuffle or a warp's barrier, for a vector that is one warp. Null if there is no result.
llvm::Value* emit_warp_call(LaneBuilder& builder, llvm::CallInst& call);

}  // namespace cilica::translator::lanes
