#pragma once

#include <llvm/IR/Instructions.h>

#include "passes/pass_runner.h"
#include "translator/targets.h"

namespace cilica::translator::passes {

/// Specialises a kernel for the threads away from any edge. Each comparison that depends on the thread's position
/// alone, and comes out alike for nearly all threads, becomes a constant. The other threads leave at the very start, by
/// a fault for which `is_at_edge` holds.
void assume_interior(llvm::Function& entry, const Grid& grid, PassRunner& runner);

bool is_at_edge(const llvm::CallInst& fault);

}  // namespace cilica::translator::passes
