#include "targets/cpu/block_loop.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

#include "kernel/portable_kernel.h"
#include "passes/cut_at_yields.h"
#include "passes/ir_utilities.h"
#include "passes/lower_faults.h"
#include "targets/machine_code.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;
using passes::emit_if;
using passes::emit_loop;
using passes::Regions;

enum EntryParameter : uint8_t { kArgumentBlock, kGrid, kScratch, kFirstBlock, kBlockCount };

constexpr const char* kOnOffer = "cilica.threads_on_offer";
constexpr const char* kTake = "cilica.take_threads";
constexpr uint32_t kCacheLine = 64;
/// Blocks that share nothing take their rounds together, which gives a grid-stride loop long stretches of memory.
constexpr uint32_t kBlocksInStep = 16;

/// Scratch memory holds the static shared arrays, the dynamic one, and then one array over the vectors of threads
/// for each thing that they keep.
class BlockLoop {
 public:
  BlockLoop(llvm::Module& module, const Signature& signature, const Variant& variant, const BlockPlan& plan)
      : module_(module),
        signature_(signature),
        variant_(variant),
        plan_(plan),
        builder_(module.getContext()),
        regions_(passes::cut_at_yields(passes::entry_of(module))),
        blocks_in_step_(plan.threads_are_apart ? kBlocksInStep : 1) {}

  llvm::Function& build(CpuNeeds& needs) {
    create_entry();
    needs.lanes = plan_.lanes;
    needs.fixed_bytes = llvm::alignTo(passes::static_shared_bytes(module_), kCacheLine);
    dynamic_shared_ = builder_.CreateInBoundsPtrAdd(entry_->getArg(kScratch), builder_.getInt32(needs.fixed_bytes));
    if (regions_.has_yields()) move_slots_to_frames();
    for (const auto& [total, table] : plan_.totals) {
      emit_loop(builder_, builder_.getInt32(total.cells),
                [&](llvm::Value* cell) { total.emit_clear(builder_, table, cell); });
      needs.total_cells += total.cells;
    }
    emit_blocks();
    llvm::BasicBlock* ending = emit_ending();

    for (llvm::CallInst* step : steps_) passes::inline_call(*step);
    regions_.step->eraseFromParent();
    passes::lower_faults(*entry_, [&](llvm::IRBuilderBase& builder) { builder.CreateBr(ending); });
    place_shared_arrays();
    lower_launch_values();
    needs.bytes_per_vector = frame_bytes_;
    return *entry_;
  }

 private:
  llvm::BasicBlock* emit_ending() {
    llvm::BasicBlock* ending = llvm::BasicBlock::Create(module_.getContext(), "", entry_);
    builder_.CreateBr(ending);
    builder_.SetInsertPoint(ending);
    if (!plan_.totals.empty()) builder_.CreateFence(llvm::AtomicOrdering::Release);
    for (const auto& [total, table] : plan_.totals) {
      llvm::Value* array = call(builder_, Intrinsic::Array, builder_.getInt32(total.parameter));
      emit_loop(builder_, builder_.getInt32(total.cells),
                [&](llvm::Value* cell) { total.emit_merge(builder_, table, array, cell); });
    }
    builder_.CreateRetVoid();
    return ending;
  }

  void create_entry() {
    llvm::Type* pointer = builder_.getPtrTy();
    auto* type = llvm::FunctionType::get(
        builder_.getVoidTy(), {pointer, pointer, pointer, builder_.getInt64Ty(), builder_.getInt32Ty()}, false);
    entry_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "", module_);
    entry_->addFnAttrs(llvm::AttrBuilder(module_.getContext(), regions_.step->getAttributes().getFnAttrs()));
    for (const unsigned parameter : {kArgumentBlock, kGrid, kScratch})
      entry_->addParamAttr(parameter, llvm::Attribute::NoAlias);
    entry_->addDereferenceableParamAttr(kArgumentBlock, signature_.block_bytes);
    entry_->addParamAttr(kArgumentBlock,
                         llvm::Attribute::getWithAlignment(module_.getContext(), llvm::Align(kBlockAlignment)));
    builder_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", entry_));

    for (llvm::AllocaInst*& slot : position_) slot = builder_.CreateAlloca(builder_.getInt32Ty());
    for (llvm::AllocaInst** slot : {&turn_, &on_offer_, &taken_}) *slot = builder_.CreateAlloca(builder_.getInt32Ty());
    for (unsigned axis = 0; axis < 3; ++axis) {
      load_extent(kernel::kGridSize + axis, offsetof(Grid, blocks), variant_.grid.at(axis), INT32_MAX);
      load_extent(kernel::kBlockSize + axis, offsetof(Grid, threads), variant_.block.at(axis),
                  kernel::kMaxBlockThreads);
    }
  }

  void load_extent(unsigned which, size_t offset, uint32_t known, uint32_t largest) {
    if (known != 0) return set(which, builder_.getInt32(known));
    llvm::Value* address = builder_.CreateInBoundsPtrAdd(entry_->getArg(kGrid),
                                                         builder_.getInt32(offset + sizeof(uint32_t) * (which % 3)));
    llvm::LoadInst* extent = builder_.CreateLoad(builder_.getInt32Ty(), address);
    extent->setMetadata(
        llvm::LLVMContext::MD_range,
        llvm::MDBuilder(module_.getContext()).createRange(llvm::APInt(32, 1), llvm::APInt(32, largest + 1)));
    set(which, extent);
  }

  llvm::Value* get(unsigned which) { return kernel::position(builder_, which); }
  void set(unsigned which, llvm::Value* value) { builder_.CreateStore(value, position_.at(which)); }

  /// The current vector's element of a new array of `bytes` a vector.
  std::function<llvm::Value*(llvm::IRBuilderBase&)> add_to_frames(uint64_t bytes) {
    const uint32_t offset = frame_bytes_;
    frame_bytes_ += llvm::alignTo(bytes * blocks_in_step_, plan_.lanes == 1 ? 8 : kCacheLine);
    return [offset, bytes, lanes = plan_.lanes, blocks = blocks_in_step_](llvm::IRBuilderBase& builder) {
      const auto at = [&](unsigned which) { return kernel::position(builder, which); };
      llvm::Value* in_row = builder.CreateUDiv(
          builder.CreateNUWAdd(at(kernel::kBlockSize), builder.getInt32(lanes - 1)), builder.getInt32(lanes));
      llvm::Value* rows = builder.CreateNUWMul(at(kernel::kBlockSize + 1), at(kernel::kBlockSize + 2));
      llvm::Value* row = builder.CreateNUWMul(at(kernel::kThreadIndex + 2), at(kernel::kBlockSize + 1));
      row = builder.CreateNUWAdd(row, at(kernel::kThreadIndex + 1));
      row = builder.CreateNUWAdd(
          row, builder.CreateNUWMul(builder.CreateURem(at(kernel::kBlockIndex), builder.getInt32(blocks)), rows));
      llvm::Value* own = builder.CreateUDiv(at(kernel::kThreadIndex), builder.getInt32(lanes));
      own = builder.CreateNUWAdd(own, builder.CreateNUWMul(row, in_row));
      llvm::Value* dynamic_bytes = builder.CreateLoad(
          builder.getInt32Ty(), kernel::argument_at(builder, offsetof(BlockHeader, dynamic_shared_bytes)));
      llvm::Value* start = builder.CreateAnd(builder.CreateAdd(dynamic_bytes, builder.getInt32(63)), ~63U);
      start = builder.CreateAdd(start, builder.CreateMul(builder.CreateNUWMul(rows, in_row), builder.getInt32(offset)));
      llvm::Value* array = builder.CreateInBoundsPtrAdd(call(builder, Intrinsic::DynamicShared), start);
      return builder.CreateInBoundsGEP(llvm::ArrayType::get(builder.getInt8Ty(), bytes), array, own);
    };
  }

  void move_slots_to_frames() {
    const std::vector<llvm::AllocaInst*> slots = passes::instructions_of<llvm::AllocaInst>(*regions_.step);
    llvm::IRBuilder<> builder(&regions_.step->getEntryBlock().front());
    for (llvm::AllocaInst* slot : slots) {
      const uint64_t bytes = llvm::alignTo(module_.getDataLayout().getTypeAllocSize(slot->getAllocatedType()),
                                           std::min(slot->getAlign(), llvm::Align(8)));
      for (llvm::User* user : slot->users()) {
        if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(user)) continue;
        llvm::setLoadStoreAlignment(user, std::min(llvm::getLoadStoreAlignment(user), llvm::Align(8)));
      }
      slot->replaceAllUsesWith(add_to_frames(bytes)(builder));
    }
    for (llvm::AllocaInst* slot : slots) slot->eraseFromParent();
  }

  void emit_blocks() {
    llvm::Value* rest = entry_->getArg(kFirstBlock);
    for (unsigned axis = 0; axis < 3; ++axis) {
      llvm::Value* extent = builder_.CreateZExt(get(kernel::kGridSize + axis), builder_.getInt64Ty());
      set(kernel::kBlockIndex + axis, builder_.CreateTrunc(builder_.CreateURem(rest, extent), builder_.getInt32Ty()));
      rest = builder_.CreateUDiv(rest, extent);
    }
    emit_if(builder_, builder_.CreateIsNotNull(entry_->getArg(kBlockCount)), [&] {
      for_each_stride(entry_->getArg(kBlockCount), [&](llvm::Value*, llvm::Value* left) {
        llvm::Value* left_in_row = builder_.CreateNUWSub(get(kernel::kGridSize), get(kernel::kBlockIndex));
        llvm::Value* done = emit_some_blocks(builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, left, left_in_row));
        advance_block_index(done);
        return done;
      });
    });
  }

  llvm::Value* load(llvm::Value* address) { return builder_.CreateLoad(builder_.getInt32Ty(), address); }

  /// Runs the current block, and perhaps more of those on offer beside it. Gives how many.
  llvm::Value* emit_some_blocks(llvm::Value* on_offer) {
    const auto start = [&] { step(Regions::kStart); };
    if (plan_.lane_axis == kernel::kBlockIndex) return offer(on_offer, [&] { for_each_thread(start); });
    if (regions_.has_yields()) {
      llvm::Value* count = builder_.getInt32(blocks_in_step_);
      if (blocks_in_step_ > 1) count = builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, on_offer, count);
      emit_rounds(count);
      return count;
    }
    if (!plan_.threads_are_apart || variant_.block[1] == 1) {
      for_each_thread(start);
      return builder_.getInt32(1);
    }
    for_each_row([&] { for_each_block(on_offer, [&] { for_each_in_row(start); }); });
    return on_offer;
  }

  /// From the current one on.
  void for_each_block(llvm::Value* count, llvm::function_ref<void()> body) {
    if (!plan_.threads_are_apart) return body();
    llvm::Value* first = get(kernel::kBlockIndex);
    emit_loop(builder_, count, [&](llvm::Value* block) {
      set(kernel::kBlockIndex, builder_.CreateAdd(first, block, "", true, true));
      body();
    });
    set(kernel::kBlockIndex, first);
  }

  /// Gives how many of the threads on offer the vector took.
  llvm::Value* offer(llvm::Value* count, llvm::function_ref<void()> run_vector) {
    builder_.CreateStore(count, on_offer_);
    builder_.CreateStore(builder_.getInt32(plan_.lanes), taken_);
    run_vector();
    return regions_.has_yields() ? builder_.getInt32(plan_.lanes) : load(taken_);
  }

  /// A loop up to `count`. The body gets the index and what is left, and gives its stride.
  void for_each_stride(llvm::Value* count, llvm::function_ref<llvm::Value*(llvm::Value*, llvm::Value*)> body) {
    llvm::BasicBlock* before = builder_.GetInsertBlock();
    llvm::BasicBlock* header = llvm::BasicBlock::Create(module_.getContext(), "", entry_);
    builder_.CreateBr(header);
    builder_.SetInsertPoint(header);
    llvm::PHINode* index = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    llvm::Value* next = builder_.CreateAdd(index, body(index, builder_.CreateNUWSub(count, index)), "", true, true);
    index->addIncoming(builder_.getInt32(0), before);
    index->addIncoming(next, builder_.GetInsertBlock());
    llvm::BasicBlock* after = llvm::BasicBlock::Create(module_.getContext(), "", entry_);
    // Each pass is long already.
    builder_.CreateCondBr(builder_.CreateICmpULT(next, count), header, after)
        ->setMetadata(llvm::LLVMContext::MD_loop,
                      passes::loop_marks(module_.getContext(), {"llvm.loop.unroll.disable"}));
    builder_.SetInsertPoint(after);
  }

  void advance_block_index(llvm::Value* blocks) {
    llvm::Value* carry = nullptr;
    for (unsigned axis = 0; axis < 3; ++axis) {
      llvm::Value* next = builder_.CreateAdd(get(kernel::kBlockIndex + axis),
                                             axis == 0 ? blocks : builder_.CreateZExt(carry, builder_.getInt32Ty()));
      carry = builder_.CreateICmpEQ(next, get(kernel::kGridSize + axis));
      set(kernel::kBlockIndex + axis, builder_.CreateSelect(carry, builder_.getInt32(0), next));
    }
  }

  void for_each_row(llvm::function_ref<void()> body, unsigned axis = 2) {
    emit_loop(builder_, get(kernel::kBlockSize + axis), [&](llvm::Value* index) {
      set(kernel::kThreadIndex + axis, index);
      axis == 1 ? body() : for_each_row(body, axis - 1);
    });
  }

  void for_each_in_row(llvm::function_ref<void()> body) {
    if (plan_.lanes == 1 || plan_.lane_axis != kernel::kThreadIndex) {
      return emit_loop(builder_, get(kernel::kBlockSize), [&](llvm::Value* index) {
        set(kernel::kThreadIndex, index);
        body();
      });
    }
    for_each_stride(get(kernel::kBlockSize), [&](llvm::Value* index, llvm::Value* left) {
      set(kernel::kThreadIndex, index);
      return offer(left, body);
    });
  }

  void for_each_thread(llvm::function_ref<void()> body) {
    for_each_row([&] { for_each_in_row(body); });
  }

  llvm::Value* step(uint32_t region) {
    return steps_.emplace_back(builder_.CreateCall(regions_.step, builder_.getInt32(region)));
  }

  /// The scheduler that cut_at_yields.h describes.
  void emit_rounds(llvm::Value* blocks) {
    const auto waits_at = add_to_frames(sizeof(uint32_t));
    llvm::BasicBlock* choose = llvm::BasicBlock::Create(module_.getContext(), "", entry_);
    llvm::BasicBlock* finished = llvm::BasicBlock::Create(module_.getContext(), "", entry_);
    llvm::IRBuilder<> chooser(choose);
    llvm::SwitchInst* choice = chooser.CreateSwitch(chooser.CreateLoad(chooser.getInt32Ty(), turn_), finished);

    for (uint32_t region = Regions::kStart; region < regions_.end; ++region) {
      if (region != Regions::kStart) {
        builder_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", entry_, finished));
        choice->addCase(builder_.getInt32(region), builder_.GetInsertBlock());
      }
      builder_.CreateStore(builder_.getInt32(Regions::kReturned), turn_);
      for_each_block(blocks, [&] { for_each_thread([&] { emit_turn(region, waits_at(builder_)); }); });
      builder_.CreateBr(choose);
    }
    builder_.SetInsertPoint(finished);
  }

  void emit_turn(uint32_t region, llvm::Value* state) {
    llvm::Value* is_here =
        region == Regions::kStart ? builder_.getTrue() : builder_.CreateICmpEQ(load(state), builder_.getInt32(region));
    if (region >= regions_.first_barrier) {
      emit_if(builder_,
              builder_.CreateAnd(builder_.CreateNot(is_here),
                                 builder_.CreateICmpNE(load(state), builder_.getInt32(Regions::kReturned))),
              [&] {
                call(builder_, Intrinsic::Fault,
                     {builder_.getInt32(kernel::kDivergentBarrierSite), builder_.getInt64(0), builder_.getInt64(0)});
                builder_.CreateUnreachable();
              });
    }
    emit_if(builder_, is_here, [&] { builder_.CreateStore(step(region), state); });
    builder_.CreateStore(builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, load(turn_), load(state)), turn_);
  }

  void place_shared_arrays() {
    uint64_t offset = 0;
    for (llvm::GlobalVariable& shared : llvm::make_early_inc_range(module_.globals())) {
      if (shared.getAddressSpace() != kernel::kShared) continue;
      shared.removeDeadConstantUsers();
      llvm::convertUsersOfConstantsToInstructions({&shared});
      for (llvm::User* user : llvm::to_vector(shared.users())) {
        auto* cast = llvm::cast<llvm::AddrSpaceCastInst>(user);
        cast->replaceAllUsesWith(
            llvm::IRBuilder<>(cast).CreateInBoundsPtrAdd(entry_->getArg(kScratch), builder_.getInt32(offset)));
        cast->eraseFromParent();
      }
      offset += module_.getDataLayout().getTypeAllocSize(shared.getValueType());
      shared.eraseFromParent();
    }
  }

  void lower_launch_values() {
    for (llvm::CallInst* each : passes::instructions_of<llvm::CallInst>(*entry_)) {
      const llvm::StringRef name = each->getCalledOperand()->getName();
      if (name != kOnOffer && name != kTake) continue;
      builder_.SetInsertPoint(each);
      name == kOnOffer ? each->replaceAllUsesWith(load(on_offer_))
                       : void(builder_.CreateStore(each->getArgOperand(0), taken_));
      each->eraseFromParent();
    }
    lower_addresses(module_, signature_, kernel::kGeneric);
    lower_calls(module_, Intrinsic::Arguments,
                [&](llvm::IRBuilderBase&, llvm::CallInst&) { return entry_->getArg(kArgumentBlock); });
    lower_calls(module_, Intrinsic::DynamicShared,
                [&](llvm::IRBuilderBase&, llvm::CallInst&) { return dynamic_shared_; });
    lower_calls(module_, Intrinsic::Position, [&](llvm::IRBuilderBase& builder, llvm::CallInst& position) {
      return builder.CreateLoad(builder.getInt32Ty(), position_.at(kernel::constant_operand(position, 0)));
    });
  }

  llvm::Module& module_;
  const Signature& signature_;
  const Variant& variant_;
  const BlockPlan& plan_;
  llvm::IRBuilder<> builder_;
  Regions regions_;
  uint32_t blocks_in_step_;
  llvm::Function* entry_ = nullptr;
  std::array<llvm::AllocaInst*, kernel::kPositionCount> position_{};
  llvm::AllocaInst* turn_ = nullptr;
  llvm::AllocaInst* on_offer_ = nullptr;
  llvm::AllocaInst* taken_ = nullptr;
  llvm::Value* dynamic_shared_ = nullptr;
  std::vector<llvm::CallInst*> steps_;
  uint32_t frame_bytes_ = 0;
};

}  // namespace

llvm::Function& build_block_loop(llvm::Module& module, const Signature& signature, const Variant& variant,
                                 const BlockPlan& plan, CpuNeeds& needs) {
  return BlockLoop(module, signature, variant, plan).build(needs);
}

llvm::Value* threads_on_offer(llvm::IRBuilderBase& builder) {
  llvm::FunctionCallee callee =
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(kOnOffer, builder.getInt32Ty());
  // As pure as a thread's position, so that it is asked again after a yield, not kept.
  auto* function = llvm::cast<llvm::Function>(callee.getCallee());
  function->copyAttributesFrom(
      llvm::cast<llvm::CallInst>(kernel::position(builder, kernel::kThreadIndex))->getCalledFunction());
  return builder.CreateCall(callee);
}

void take_threads(llvm::IRBuilderBase& builder, llvm::Value* count) {
  builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(kTake, builder.getVoidTy(), builder.getInt32Ty()),
      count);
}

}  // namespace cilica::translator::targets
