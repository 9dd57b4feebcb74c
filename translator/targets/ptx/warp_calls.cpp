#include "targets/ptx/warp_calls.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

#include <bit>

#include "passes/cut_at_yields.h"
#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
namespace id = llvm::Intrinsic;

/// `i32 (i32 number)` returns once no lane waits at a lower number, and gives the lanes at this one. Instructions that
/// name all lanes wait for each that has not exited, and pair with the same instruction at any place in the code.
llvm::Function* create_meet(llvm::Module& module, uint32_t highest_number) {
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Function* meet =
      llvm::Function::Create(llvm::FunctionType::get(builder.getInt32Ty(), builder.getInt32Ty(), false),
                             llvm::Function::InternalLinkage, "meet", module);
  meet->setConvergent();
  meet->setDoesNotThrow();
  meet->addFnAttr(llvm::Attribute::AlwaysInline);
  llvm::Value* number = meet->getArg(0);
  llvm::Value* all_lanes = builder.getInt32(UINT32_MAX);
  const auto ballot = [&](llvm::Value* vote) {
    return builder.CreateIntrinsic(id::nvvm_vote_ballot_sync, {all_lanes, vote});
  };

  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", meet));
  llvm::BasicBlock* round = llvm::BasicBlock::Create(module.getContext(), "", meet);
  builder.CreateBr(round);
  builder.SetInsertPoint(round);
  llvm::Value* here = builder.CreateIntrinsic(id::nvvm_match_any_sync_i32, {all_lanes, number});
  llvm::Value* lowest = ballot(builder.getTrue());
  const auto return_if_lowest = [&] {
    passes::emit_if(builder, builder.CreateICmpEQ(here, lowest), [&] { builder.CreateRet(here); });
  };
  return_if_lowest();
  for (auto bit = static_cast<int>(std::bit_width(highest_number)); bit-- > 0;) {
    llvm::Value* lower = builder.CreateAnd(lowest, ballot(builder.CreateIsNull(builder.CreateAnd(number, 1U << bit))));
    lowest = builder.CreateSelect(builder.CreateIsNull(lower), lowest, lower);
  }
  return_if_lowest();
  builder.CreateBr(round);
  return meet;
}

llvm::Value* lower(llvm::IRBuilderBase& builder, llvm::CallInst& call, llvm::Value* lanes) {
  const auto intrinsic = kernel::intrinsic_of(call);
  if (intrinsic == Intrinsic::WarpBarrier) builder.CreateIntrinsic(id::nvvm_bar_warp_sync, {lanes});
  if (intrinsic == Intrinsic::Ballot && call.getArgOperand(0) == builder.getTrue()) return lanes;
  if (intrinsic == Intrinsic::Ballot)
    return builder.CreateIntrinsic(id::nvvm_vote_ballot_sync, {lanes, call.getArgOperand(0)});
  if (intrinsic != Intrinsic::Shuffle) return nullptr;
  llvm::Value* own = call.getArgOperand(0);
  llvm::Value* lane = builder.CreateAnd(call.getArgOperand(1), kernel::kWarpSize - 1);
  llvm::Value* other =
      builder.CreateIntrinsic(id::nvvm_shfl_sync_idx_i32, {lanes, own, lane, builder.getInt32(kernel::kWarpSize - 1)});
  return builder.CreateSelect(builder.CreateTrunc(builder.CreateLShr(lanes, lane), builder.getInt1Ty()), other, own);
}

void replace(llvm::IRBuilderBase& builder, llvm::CallInst& call, llvm::Value* lanes) {
  if (llvm::Value* result = lower(builder, call, lanes)) call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

}  // namespace

WarpCalls::WarpCalls(llvm::Function& entry, Lanes callers) {
  if (passes::warp_calls(entry).empty()) return;
  if (callers != Lanes::Any) {
    llvm::DenseMap<llvm::BasicBlock*, llvm::Value*> living;
    for (llvm::CallInst* call : passes::instructions_of<llvm::CallInst>(entry)) {
      if (!passes::is_warp_call(*call)) continue;
      llvm::IRBuilder<> builder(call);
      llvm::Value* lanes = builder.getInt32(UINT32_MAX);
      if (callers == Lanes::Living) {
        llvm::Value*& known = living[call->getParent()];
        lanes = known =
            known != nullptr ? known : builder.CreateIntrinsic(id::nvvm_vote_ballot_sync, {lanes, builder.getTrue()});
      }
      replace(builder, *call, lanes);
    }
    return;
  }
  passes::rejoin_in_loops(entry);
  for (const Intrinsic wait : {Intrinsic::Barrier, Intrinsic::BarrierCount}) {
    for (llvm::CallInst* barrier : calls_to(*entry.getParent(), wait)) barrier->getParent()->splitBasicBlock(barrier);
  }
  std::vector<llvm::CallInst*> calls;
  for (llvm::BasicBlock* block : passes::in_program_order(entry)) {
    for (llvm::Instruction& instruction : *block) {
      if (passes::is_warp_call(instruction) || kernel::intrinsic_of(instruction) == Intrinsic::Yield) {
        calls.push_back(llvm::cast<llvm::CallInst>(&instruction));
      }
    }
  }
  barrier_number_ = static_cast<uint32_t>(calls.size());
  meet_ = create_meet(*entry.getParent(), barrier_number_);

  // Lanes that have met stay together to the end of the basic block, which a barrier now starts.
  llvm::CallInst* lanes = nullptr;
  for (const auto& [number, call] : llvm::enumerate(calls)) {
    llvm::IRBuilder<> builder(call);
    if (lanes == nullptr || lanes->getParent() != call->getParent())
      lanes = builder.CreateCall(meet_, builder.getInt32(number));
    replace(builder, *call, lanes);
  }
}

void WarpCalls::meet_before_barrier(llvm::IRBuilderBase& builder) const {
  if (meet_ != nullptr) builder.CreateCall(meet_, builder.getInt32(barrier_number_));
}

}  // namespace cilica::translator::targets
