#include "passes/emulate_collectives.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

void yield(llvm::IRBuilderBase& builder, bool is_barrier) {
  call(builder, Intrinsic::Yield, builder.getInt1(is_barrier));
}

void yield_in_place_of(llvm::Module& module, Intrinsic wait) {
  lower_calls(module, wait, [&](llvm::IRBuilderBase& builder, llvm::CallInst&) {
    yield(builder, wait == Intrinsic::Barrier);
    return nullptr;
  });
}

void emulate_barrier_counts(llvm::Module& module) {
  llvm::Constant* counter = nullptr;
  lower_calls(module, Intrinsic::BarrierCount, [&](llvm::IRBuilderBase& builder, llvm::CallInst& count) {
    if (counter == nullptr) counter = create_shared(module, sizeof(uint32_t));
    const auto update = [&](llvm::AtomicRMWInst::BinOp operation, llvm::Value* value) {
      builder.CreateAtomicRMW(operation, counter, value, {}, llvm::AtomicOrdering::Monotonic);
      yield(builder, true);
    };
    // Every thread clears it, since any particular one may have returned. The first barrier protects the last count.
    yield(builder, true);
    update(llvm::AtomicRMWInst::Xchg, builder.getInt32(0));
    update(llvm::AtomicRMWInst::Add, builder.CreateZExt(count.getArgOperand(0), builder.getInt32Ty()));
    return builder.CreateLoad(builder.getInt32Ty(), counter);
  });
}

/// Each thread has a mailbox: a value, and the number of the call that it is in, which is 0 between calls.
class Mailboxes {
 public:
  explicit Mailboxes(llvm::Module& module)
      : boxes_(create_shared(module, 2 * sizeof(uint32_t) * kernel::kMaxBlockThreads)) {
    llvm::IRBuilder<> builder(&*entry_of(module).getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    builder.CreateStore(builder.getInt32(0), word(builder, kernel::linear_thread_index(builder), kCall));
  }

  /// Posts `value`, and calls `read` while the mail of all lanes that take part is in place.
  llvm::Value* exchange(llvm::CallInst& at, llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&)> read) {
    llvm::Value* result = nullptr;
    ++call_number_;
    emit_before(at, [&](llvm::IRBuilderBase& builder) {
      llvm::Value* own = kernel::linear_thread_index(builder);
      builder.CreateStore(builder.CreateZExt(at.getArgOperand(0), builder.getInt32Ty()), word(builder, own, kValue));
      builder.CreateStore(builder.getInt32(call_number_), word(builder, own, kCall));
      yield(builder, false);
      result = read(builder);
      yield(builder, false);
      builder.CreateStore(builder.getInt32(0), word(builder, own, kCall));
    });
    return result;
  }

  /// The value that a lane of this thread's warp has posted for this call, or else `absent`.
  llvm::Value* value_of(llvm::IRBuilderBase& builder, llvm::Value* lane, llvm::Value* absent) {
    llvm::Value* own = kernel::linear_thread_index(builder);
    llvm::Value* other = builder.CreateOr(builder.CreateAnd(own, ~(kernel::kWarpSize - 1)),
                                          builder.CreateAnd(lane, kernel::kWarpSize - 1));
    llvm::Value* exists = builder.CreateICmpULT(other, kernel::threads_per_block(builder));
    other = builder.CreateSelect(exists, other, own);
    llvm::Value* number = builder.CreateLoad(builder.getInt32Ty(), word(builder, other, kCall));
    llvm::Value* takes_part = builder.CreateAnd(exists, builder.CreateICmpEQ(number, builder.getInt32(call_number_)));
    return builder.CreateSelect(takes_part, builder.CreateLoad(builder.getInt32Ty(), word(builder, other, kValue)),
                                absent);
  }

 private:
  enum Word : uint8_t { kValue, kCall };

  llvm::Value* word(llvm::IRBuilderBase& builder, llvm::Value* thread, Word which) {
    return builder.CreateInBoundsGEP(llvm::ArrayType::get(builder.getInt32Ty(), 2), boxes_,
                                     {thread, builder.getInt32(which)});
  }

  llvm::Constant* boxes_;
  uint32_t call_number_ = 0;
};

void emulate_warp_exchanges(llvm::Module& module) {
  if (calls_to(module, Intrinsic::Shuffle).empty() && calls_to(module, Intrinsic::Ballot).empty()) return;
  Mailboxes mail(module);
  lower_calls(module, Intrinsic::Shuffle, [&](llvm::IRBuilderBase&, llvm::CallInst& shuffle) {
    return mail.exchange(shuffle, [&](llvm::IRBuilderBase& builder) {
      return mail.value_of(builder, shuffle.getArgOperand(1), shuffle.getArgOperand(0));
    });
  });
  lower_calls(module, Intrinsic::Ballot, [&](llvm::IRBuilderBase&, llvm::CallInst& ballot) {
    return mail.exchange(ballot, [&](llvm::IRBuilderBase& builder) {
      llvm::BasicBlock* before = builder.GetInsertBlock();
      llvm::Value* votes = nullptr;
      emit_loop(builder, builder.getInt32(kernel::kWarpSize), [&](llvm::Value* lane) {
        llvm::PHINode* so_far = builder.CreatePHI(builder.getInt32Ty(), 2);
        votes = builder.CreateOr(so_far, builder.CreateShl(mail.value_of(builder, lane, builder.getInt32(0)), lane));
        so_far->addIncoming(builder.getInt32(0), before);
        so_far->addIncoming(votes, builder.GetInsertBlock());
      });
      return votes;
    });
  });
}

}  // namespace

bool is_warp_call(const llvm::Instruction& instruction) {
  const auto intrinsic = kernel::intrinsic_of(instruction);
  return intrinsic == Intrinsic::Shuffle || intrinsic == Intrinsic::Ballot || intrinsic == Intrinsic::WarpBarrier;
}

std::vector<llvm::CallInst*> warp_calls(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) { return !is_warp_call(*call); });
  return calls;
}

void rejoin_in_loops(llvm::Function& entry) {
  const std::vector<llvm::CallInst*> calls = warp_calls(entry);
  if (calls.empty()) return;

  llvm::DominatorTree dominators(entry);
  llvm::LoopInfo loops(dominators);
  for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
    if (llvm::none_of(calls, [&](const llvm::CallInst* call) { return loop->contains(call); })) continue;
    llvm::SmallVector<llvm::BasicBlock*> latches;
    loop->getLoopLatches(latches);
    llvm::IRBuilder<> builder(
        llvm::SplitBlockPredecessors(loop->getHeader(), latches, "", &dominators, &loops)->getTerminator());
    yield(builder, false);
  }
}

void emulate_barriers(llvm::Module& module) {
  yield_in_place_of(module, Intrinsic::Barrier);
  emulate_barrier_counts(module);
}

void emulate_warp_calls(llvm::Module& module) {
  rejoin_in_loops(entry_of(module));
  yield_in_place_of(module, Intrinsic::WarpBarrier);
  emulate_warp_exchanges(module);
}

bool threads_cooperate(llvm::Module& module) {
  const auto is_called = [&](Intrinsic intrinsic) { return !calls_to(module, intrinsic).empty(); };
  return static_shared_bytes(module) != 0 || !warp_calls(entry_of(module)).empty() ||
         llvm::any_of(std::array{Intrinsic::Barrier, Intrinsic::BarrierCount, Intrinsic::DynamicShared}, is_called);
}

}  // namespace cilica::translator::passes
