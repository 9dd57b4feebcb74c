#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cilica::translator::targets {

/// Lowers warp calls with the rule of passes/cut_at_yields.h: of the lanes that wait at some call, those at the
/// earliest go on together. The hardware's own mask of active lanes will not do. Lanes that leave a loop one by one
/// stay apart if the loop can also fault, and a sum over the warp after it would then miss some.
class WarpCalls {
 public:
  /// What is known of the lanes that make a call together.
  enum class Lanes : uint8_t { Any, Living, All };

  WarpCalls(llvm::Function& entry, Lanes callers);

  /// Goes before each barrier, so that no lane waits at a warp call for one that waits at the barrier.
  void meet_before_barrier(llvm::IRBuilderBase& builder) const;

 private:
  llvm::Function* meet_ = nullptr;
  uint32_t barrier_number_ = 0;
};

}  // namespace cilica::translator::targets
