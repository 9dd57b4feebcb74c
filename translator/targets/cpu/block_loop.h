#pragma once

#include <llvm/IR/IRBuilder.h>

#include "kernel/intrinsics.h"
#include "passes/totals.h"
#include "translator/signature.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::targets {

/// A total, and the worker's own table for it.
struct GatheredTotal {
  passes::Total total;
  llvm::Value* table;
};

struct BlockPlan {
  /// One call of the entry runs up to this many threads, along `lane_axis`.
  unsigned lanes = 1;
  /// The thread's index along x or, for blocks of one thread, the block's.
  kernel::Position lane_axis = kernel::kThreadIndex;
  /// Nothing ties a block's threads together, so blocks side by side can run a row or a round at a time.
  bool threads_are_apart = false;
  std::vector<GatheredTotal> totals;
};

/// Replaces the entry with a `CpuCode::Entry`: loops over blocks, over the regions between yields, and innermost over a
/// block's threads. Fills in how much scratch memory it needs.
llvm::Function& build_block_loop(llvm::Module& module, const Signature& signature, const Variant& variant,
                                 const BlockPlan& plan, CpuNeeds& needs);

/// For an entry with lanes: how many threads it may run, which is at least one.
llvm::Value* threads_on_offer(llvm::IRBuilderBase& builder);
/// An entry with lanes says at its start how many it runs. One with yields must take all that are on offer.
void take_threads(llvm::IRBuilderBase& builder, llvm::Value* count);

}  // namespace cilica::translator::targets
