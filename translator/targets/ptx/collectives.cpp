#include "targets/ptx/collectives.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

#include "kernel/portable_kernel.h"
#include "passes/ir_utilities.h"
#include "passes/lower_faults.h"
#include "targets/ptx/warp_calls.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
namespace id = llvm::Intrinsic;

llvm::Value* vote_to_stop(llvm::IRBuilderBase& builder, const WarpCalls& warps, bool wants_to) {
  warps.meet_before_barrier(builder);
  return builder.CreateIntrinsic(id::nvvm_barrier_cta_red_or_all, {builder.getInt32(0), builder.getInt1(wants_to)});
}

/// Each thread writes its barrier's number before waiting, and reads it back after. Two cells take turns, so that a
/// thread that has gone on to the next barrier does not disturb one that is still reading.
class DivergenceCheck {
 public:
  explicit DivergenceCheck(llvm::Function& entry)
      : cells_(passes::create_shared(*entry.getParent(), 2 * sizeof(uint32_t))) {
    llvm::IRBuilder<> builder(&entry.getEntryBlock().front());
    turn_ = builder.CreateAlloca(builder.getInt32Ty());
    builder.CreateStore(builder.getInt32(0), turn_);
  }

  void around(llvm::IRBuilderBase& builder, llvm::function_ref<void()> wait) {
    llvm::Value* number = builder.getInt32(++barriers_);
    llvm::Value* turn = builder.CreateXor(builder.CreateLoad(builder.getInt32Ty(), turn_), sizeof(uint32_t));
    builder.CreateStore(turn, turn_);
    llvm::Value* cell = builder.CreateInBoundsPtrAdd(cells_, turn);
    builder.CreateStore(number, cell, /*isVolatile=*/true);
    wait();
    passes::emit_if(builder,
                    builder.CreateICmpNE(builder.CreateLoad(builder.getInt32Ty(), cell, /*isVolatile=*/true), number),
                    [&] {
                      call(builder, Intrinsic::Fault,
                           {builder.getInt32(kernel::kDivergentBarrierSite), builder.getInt64(0), builder.getInt64(0)});
                      builder.CreateUnreachable();
                    });
  }

 private:
  llvm::Constant* cells_;
  llvm::Value* turn_;
  uint32_t barriers_ = 0;
};

/// Whether there were any.
bool lower_barriers(llvm::Function& entry, const WarpCalls& warps) {
  llvm::Module& module = *entry.getParent();
  // A count cannot also carry the vote to stop, so a plain barrier goes first.
  lower_calls(module, Intrinsic::BarrierCount, [](llvm::IRBuilderBase& builder, llvm::CallInst& count) {
    call(builder, Intrinsic::Barrier);
    return builder.CreateIntrinsic(id::nvvm_barrier_cta_red_popc_all, {builder.getInt32(0), count.getArgOperand(0)});
  });

  const size_t barriers = calls_to(module, Intrinsic::Barrier).size();
  std::optional<DivergenceCheck> divergence;
  if (barriers > 1) divergence.emplace(entry);
  lower_calls(module, Intrinsic::Barrier, [&](llvm::IRBuilderBase&, llvm::CallInst& barrier) {
    passes::emit_before(barrier, [&](llvm::IRBuilderBase& builder) {
      const auto wait = [&] {
        passes::emit_if(builder, vote_to_stop(builder, warps, false), [&] { builder.CreateRetVoid(); });
      };
      divergence ? divergence->around(builder, wait) : wait();
    });
    return nullptr;
  });
  return barriers != 0;
}

}  // namespace

void lower_ptx_collectives_and_faults(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  const WarpCalls warps(entry);
  lower_calls(module, Intrinsic::Fence, [](llvm::IRBuilderBase& builder, llvm::CallInst& fence) {
    builder.CreateIntrinsic(kernel::constant_operand(fence, 0) != 0 ? id::nvvm_membar_gl : id::nvvm_membar_cta, {});
    return nullptr;
  });
  const bool has_barriers = lower_barriers(entry, warps);
  passes::lower_faults(entry, [&](llvm::IRBuilderBase& builder) {
    if (has_barriers) vote_to_stop(builder, warps, true);
    builder.CreateRetVoid();
  });
}

}  // namespace cilica::translator::targets
