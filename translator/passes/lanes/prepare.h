#pragma once

#include <llvm/IR/Function.h>

#include "passes/pass_runner.h"

namespace cilica::translator::lanes {

/// Inlines the maths and simplifies, but without InstCombine, whose rewrites hide how indices step.
void prepare(llvm::Function& entry, passes::PassRunner& runner);

/// Gives each fault a block that does nothing else. These two give the function back.
llvm::Function& isolate_faults(llvm::Function& entry);
llvm::Function& simplify_loops(llvm::Function& entry);

/// Each of these gives what keeps threads out of lanes, to follow "because", or null if nothing does. The first comes
/// before `prepare`, and the second before any analysis.
const char* obstacle_in_module(llvm::Module& module);
const char* obstacle_in_code(llvm::Function& entry);

}  // namespace cilica::translator::lanes
