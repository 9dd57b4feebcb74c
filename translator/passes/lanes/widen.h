#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// Goes on from the builder's open block with the scheduled function, for the lanes of `mask`. Values may be used where
/// they no longer dominate, until `replace_entry` mends that.
void widen(LaneBuilder& builder, llvm::Value* mask);

/// An empty function that is to take the place of the entry.
llvm::Function& create_successor(llvm::Function& entry);
void replace_entry(llvm::Function& entry, llvm::Function& widened);

}  // namespace cilica::translator::lanes
