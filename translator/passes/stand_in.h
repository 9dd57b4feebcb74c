#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cilica::translator::passes {

/// Indices along x. Null leaves one as it is.
struct Indices {
  llvm::Value* block;
  llvm::Value* thread;
};

/// Makes the function's code, and its faults, see other indices. `make` emits them at the function's start, or anywhere
/// that comes before the present code, and alone sees the true ones.
void stand_in(llvm::Function& function, llvm::function_ref<Indices(llvm::IRBuilderBase&)> make);

}  // namespace cilica::translator::passes
