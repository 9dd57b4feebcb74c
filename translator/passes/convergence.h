// Whether the threads of a block provably reach the same barriers or warp calls, in the same order.
#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::passes {

enum class Convergence : uint8_t {
  Together,   ///< Whenever one thread reaches one, all do.
  SomeLeave,  ///< The same, but for those that have returned or faulted.
  Unknown,
};

Convergence convergence_at(llvm::Function& function, llvm::function_ref<bool(const llvm::Instruction&)> is_meeting);

}  // namespace cilica::translator::passes
