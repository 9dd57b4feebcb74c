#pragma once

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

/// For some of the thread's and the block's indices, the value that takes its place.
using Indices = llvm::SmallVector<std::pair<kernel::Position, llvm::Value*>, 2>;

/// Makes the function's code, and its faults, see other indices. `make` emits them at the function's start, or anywhere
/// that comes before the present code, and alone sees the true ones.
void stand_in(llvm::Function& function, llvm::function_ref<Indices(llvm::IRBuilderBase&)> make);

}  // namespace cilica::translator::passes
