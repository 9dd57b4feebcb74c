#include "targets/opencl/barrier_loop.h"

#include "kernel/portable_kernel.h"
#include "passes/cut_at_yields.h"
#include "passes/ir_utilities.h"
#include "passes/lower_faults.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
using passes::emit_if;
using passes::Regions;

/// Lower than any region, so that one fault stops the block.
constexpr uint32_t kFaulted = 0;

/// Threads vote with an atomic minimum. Three cells take turns: one is voted in, one may still be being read, and the
/// third is cleared for the next round.
class Ballots {
 public:
  explicit Ballots(llvm::IRBuilderBase& builder)
      : builder_(builder),
        cells_(passes::create_shared(*builder.GetInsertBlock()->getModule(), 3 * sizeof(uint32_t))),
        round_(builder.CreateAlloca(builder.getInt32Ty())) {
    builder.CreateStore(builder.getInt32(0), round_);
    clear(builder.getInt32(0));
    call(builder, Intrinsic::Barrier);
  }

  llvm::Value* lowest(llvm::Value* vote) {
    llvm::Value* round = builder_.CreateLoad(builder_.getInt32Ty(), round_);
    llvm::Value* next = builder_.CreateSelect(builder_.CreateICmpEQ(round, builder_.getInt32(2)), builder_.getInt32(0),
                                              builder_.CreateAdd(round, builder_.getInt32(1)));
    builder_.CreateStore(next, round_);
    clear(next);
    builder_.CreateAtomicRMW(llvm::AtomicRMWInst::UMin, cell(round), vote, {}, llvm::AtomicOrdering::Monotonic);
    call(builder_, Intrinsic::Barrier);
    return builder_.CreateLoad(builder_.getInt32Ty(), cell(round));
  }

 private:
  llvm::Value* cell(llvm::Value* round) { return builder_.CreateInBoundsGEP(builder_.getInt32Ty(), cells_, round); }

  void clear(llvm::Value* round) {
    emit_if(builder_, builder_.CreateIsNull(kernel::linear_thread_index(builder_)),
            [&] { builder_.CreateStore(builder_.getInt32(Regions::kReturned), cell(round)); });
  }

  llvm::IRBuilderBase& builder_;
  llvm::Constant* cells_;
  llvm::Value* round_;
};

/// The scheduler that cut_at_yields.h describes, as each thread runs it. Gives the call of the step function.
llvm::CallInst* emit_rounds(llvm::IRBuilderBase& builder, const Regions& regions, llvm::Value* state,
                            llvm::BasicBlock* vote) {
  const auto load = [&](llvm::Value* slot) { return builder.CreateLoad(builder.getInt32Ty(), slot); };
  llvm::Value* turn = builder.CreateAlloca(builder.getInt32Ty());
  builder.CreateStore(builder.getInt32(Regions::kStart), state);
  builder.CreateStore(builder.getInt32(Regions::kStart), turn);
  Ballots ballots(builder);

  llvm::BasicBlock* round = llvm::BasicBlock::Create(builder.getContext(), "", vote->getParent(), vote);
  builder.CreateBr(round);
  builder.SetInsertPoint(round);
  llvm::Value* is_here = builder.CreateICmpEQ(load(state), load(turn));
  llvm::Value* is_elsewhere = builder.CreateAnd(
      builder.CreateNot(is_here), builder.CreateICmpNE(load(state), builder.getInt32(Regions::kReturned)));
  emit_if(builder,
          builder.CreateAnd(is_elsewhere, builder.CreateICmpUGE(load(turn), builder.getInt32(regions.first_barrier))),
          [&] {
            call(builder, Intrinsic::Fault,
                 {builder.getInt32(kernel::kDivergentBarrierSite), builder.getInt64(0), builder.getInt64(0)});
            builder.CreateUnreachable();
          });
  llvm::CallInst* step = nullptr;
  emit_if(builder, is_here, [&] {
    step = builder.CreateCall(regions.step, load(turn));
    builder.CreateStore(step, state);
  });
  builder.CreateBr(vote);

  builder.SetInsertPoint(vote);
  llvm::Value* next = ballots.lowest(load(state));
  builder.CreateStore(next, turn);
  llvm::BasicBlock* finished = llvm::BasicBlock::Create(builder.getContext(), "", vote->getParent());
  builder.CreateCondBr(builder.CreateAnd(builder.CreateICmpNE(next, builder.getInt32(kFaulted)),
                                         builder.CreateICmpNE(next, builder.getInt32(Regions::kReturned))),
                       round, finished);
  builder.SetInsertPoint(finished);
  return step;
}

}  // namespace

llvm::Function& build_barrier_loop(llvm::Module& module, llvm::ArrayRef<llvm::Type*> parameters) {
  const Regions regions = passes::cut_at_yields(passes::entry_of(module));
  llvm::IRBuilder<> builder(module.getContext());
  llvm::Function& entry = *llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), parameters, false),
                                                  llvm::Function::ExternalLinkage, "", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", &entry));
  llvm::Value* state = builder.CreateAlloca(builder.getInt32Ty());
  llvm::BasicBlock* after_step = llvm::BasicBlock::Create(module.getContext(), "", &entry);

  llvm::CallInst* step = nullptr;
  if (regions.has_yields()) {
    step = emit_rounds(builder, regions, state, after_step);
  } else {
    step = builder.CreateCall(regions.step, builder.getInt32(Regions::kStart));
    builder.CreateBr(after_step);
    builder.SetInsertPoint(after_step);
  }
  builder.CreateRetVoid();
  passes::inline_call(*step);
  regions.step->eraseFromParent();

  passes::lower_faults(entry, [&](llvm::IRBuilderBase& at) {
    at.CreateStore(at.getInt32(kFaulted), state);
    at.CreateBr(after_step);
  });
  return entry;
}

}  // namespace cilica::translator::targets
