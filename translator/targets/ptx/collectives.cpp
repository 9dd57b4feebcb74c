#include "targets/ptx/collectives.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

#include "kernel/portable_kernel.h"
#include "passes/convergence.h"
#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/prepare.h"
#include "passes/lower_faults.h"
#include "targets/ptx/warp_calls.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
using passes::Convergence;
namespace id = llvm::Intrinsic;

bool is_barrier(const llvm::Instruction& instruction) {
  return kernel::intrinsic_of(instruction) == Intrinsic::Barrier ||
         kernel::intrinsic_of(instruction) == Intrinsic::BarrierCount;
}

bool is_wait(const llvm::Instruction& instruction) {
  return is_barrier(instruction) || passes::is_warp_call(instruction);
}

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

/// For threads that are known to wait at the same barrier, and have no fault to stop for.
void lower_plain_barriers(llvm::Module& module, const WarpCalls& warps, bool is_aligned) {
  lower_calls(module, Intrinsic::BarrierCount, [&](llvm::IRBuilderBase& builder, llvm::CallInst& count) {
    warps.meet_before_barrier(builder);
    return builder.CreateIntrinsic(
        is_aligned ? id::nvvm_barrier_cta_red_popc_aligned_all : id::nvvm_barrier_cta_red_popc_all,
        {builder.getInt32(0), count.getArgOperand(0)});
  });
  lower_calls(module, Intrinsic::Barrier, [&](llvm::IRBuilderBase& builder, llvm::CallInst&) {
    warps.meet_before_barrier(builder);
    builder.CreateIntrinsic(is_aligned ? id::nvvm_barrier_cta_sync_aligned_all : id::nvvm_barrier_cta_sync_all,
                            {builder.getInt32(0)});
    return nullptr;
  });
}

void lower_voting_barriers(llvm::Function& entry, const WarpCalls& warps, bool may_diverge) {
  llvm::Module& module = *entry.getParent();
  // A count cannot also carry the vote to stop, so a plain barrier goes first.
  lower_calls(module, Intrinsic::BarrierCount, [](llvm::IRBuilderBase& builder, llvm::CallInst& count) {
    call(builder, Intrinsic::Barrier);
    return builder.CreateIntrinsic(id::nvvm_barrier_cta_red_popc_all, {builder.getInt32(0), count.getArgOperand(0)});
  });

  std::optional<DivergenceCheck> divergence;
  if (may_diverge) divergence.emplace(entry);
  lower_calls(module, Intrinsic::Barrier, [&](llvm::IRBuilderBase&, llvm::CallInst& barrier) {
    passes::emit_before(barrier, [&](llvm::IRBuilderBase& builder) {
      const auto wait = [&] {
        passes::emit_if(builder, vote_to_stop(builder, warps, false), [&] { builder.CreateRetVoid(); });
      };
      divergence ? divergence->around(builder, wait) : wait();
    });
    return nullptr;
  });
}

}  // namespace

void prove_checks_around_waits(llvm::Function& entry, passes::PassRunner& runner) {
  if (llvm::none_of(llvm::instructions(entry), is_wait) || lanes::obstacle_in_module(*entry.getParent()) != nullptr ||
      passes::convergence_at(entry, is_wait) == Convergence::Unknown)
    return;
  lanes::prepare(entry, runner);
  runner.run(entry, "instcombine<no-verify-fixpoint>,indvars-without-widening,correlated-propagation,simplifycfg,adce");
}

void lower_ptx_collectives_and_faults(llvm::Function& entry, uint32_t block_threads) {
  llvm::Module& module = *entry.getParent();
  const auto barriers = llvm::count_if(llvm::instructions(entry), is_barrier);
  const Convergence at_barriers = passes::convergence_at(entry, is_barrier);
  const Convergence at_waits = passes::convergence_at(entry, is_wait);
  const bool may_diverge = barriers > 1 && at_barriers == Convergence::Unknown;
  const bool votes = may_diverge || (barriers != 0 && at_barriers != Convergence::Together &&
                                     !calls_to(module, Intrinsic::Fault).empty());

  // A lane that waits at a vote to stop has not exited, so a warp call would wait for it.
  WarpCalls::Lanes callers =
      at_waits == Convergence::Unknown || votes ? WarpCalls::Lanes::Any : WarpCalls::Lanes::Living;
  if (at_waits == Convergence::Together && block_threads != 0 && block_threads % kernel::kWarpSize == 0)
    callers = WarpCalls::Lanes::All;
  const WarpCalls warps(entry, callers);
  lower_calls(module, Intrinsic::Fence, [](llvm::IRBuilderBase& builder, llvm::CallInst& fence) {
    builder.CreateIntrinsic(kernel::constant_operand(fence, 0) != 0 ? id::nvvm_membar_gl : id::nvvm_membar_cta, {});
    return nullptr;
  });
  if (votes) {
    lower_voting_barriers(entry, warps, may_diverge);
  } else {
    lower_plain_barriers(module, warps, at_waits == Convergence::Together);
  }
  passes::lower_faults(entry, [&](llvm::IRBuilderBase& builder) {
    if (votes) vote_to_stop(builder, warps, true);
    builder.CreateRetVoid();
  });
}

}  // namespace cilica::translator::targets
