#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace cilica::translator::passes {

bool is_warp_call(const llvm::Instruction& instruction);
std::vector<llvm::CallInst*> warp_calls(llvm::Function& function);

/// Adds a `Yield` at the end of each pass of a loop that has a warp call. Otherwise those that skip a call
/// would reach an earlier one in the next pass, and make it alone.
void rejoin_in_loops(llvm::Function& entry);

/// For targets that have nothing but a plain barrier, or not even that. These rewrite barriers, their counting form and
/// warp calls as `Yield` points and exchanges through shared memory. See cut_at_yields.h for what a yield promises.
void emulate_barriers(llvm::Module& module);
void emulate_warp_calls(llvm::Module& module);

/// Whether threads share memory, wait at barriers or make warp calls.
bool threads_cooperate(llvm::Module& module);

}  // namespace cilica::translator::passes
