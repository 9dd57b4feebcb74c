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

/// Scratch memory holds the static shared arrays, the dynamic one, and then one array over the threads for each thing
/// that a thread keeps.
class BlockLoop {
 public:
  BlockLoop(llvm::Module& module, const Signature& signature)
      : module_(module),
        signature_(signature),
        builder_(module.getContext()),
        regions_(passes::cut_at_yields(passes::entry_of(module))) {}

  llvm::Function& build(CpuCode& code) {
    create_entry();
    code.static_shared_bytes = passes::static_shared_bytes(module_);
    dynamic_shared_ =
        builder_.CreateInBoundsPtrAdd(entry_->getArg(kScratch), builder_.getInt32(code.static_shared_bytes));
    if (regions_.has_yields()) move_slots_to_frames();
    emit_blocks();
    builder_.CreateRetVoid();

    for (llvm::CallInst* step : steps_) passes::inline_call(*step);
    regions_.step->eraseFromParent();
    passes::lower_faults(*entry_, [](llvm::IRBuilderBase& builder) { builder.CreateRetVoid(); });
    place_shared_arrays();
    lower_launch_values();
    code.bytes_per_thread = frame_bytes_;
    return *entry_;
  }

 private:
  void create_entry() {
    llvm::Type* pointer = builder_.getPtrTy();
    auto* type = llvm::FunctionType::get(
        builder_.getVoidTy(), {pointer, pointer, pointer, builder_.getInt64Ty(), builder_.getInt32Ty()}, false);
    entry_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "", module_);
    entry_->setDoesNotThrow();
    for (const unsigned parameter : {kArgumentBlock, kGrid, kScratch})
      entry_->addParamAttr(parameter, llvm::Attribute::NoAlias);
    entry_->addDereferenceableParamAttr(kArgumentBlock, signature_.block_bytes);
    entry_->addParamAttr(kArgumentBlock,
                         llvm::Attribute::getWithAlignment(module_.getContext(), llvm::Align(kBlockAlignment)));
    builder_.SetInsertPoint(llvm::BasicBlock::Create(module_.getContext(), "", entry_));

    for (llvm::AllocaInst*& slot : position_) slot = builder_.CreateAlloca(builder_.getInt32Ty());
    turn_ = builder_.CreateAlloca(builder_.getInt32Ty());
    for (unsigned axis = 0; axis < 3; ++axis) {
      load_extent(kernel::kGridSize + axis, offsetof(CpuGrid, blocks), INT32_MAX);
      load_extent(kernel::kBlockSize + axis, offsetof(CpuGrid, threads), kernel::kMaxBlockThreads);
    }
  }

  void load_extent(unsigned which, size_t offset, uint32_t largest) {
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

  /// The current thread's element of a new array of `bytes` a thread.
  std::function<llvm::Value*(llvm::IRBuilderBase&)> add_to_frames(uint64_t bytes) {
    const uint32_t offset = frame_bytes_;
    frame_bytes_ += llvm::alignTo(bytes, 8);
    return [offset, bytes](llvm::IRBuilderBase& builder) {
      llvm::Value* dynamic_bytes = builder.CreateLoad(
          builder.getInt32Ty(), kernel::argument_at(builder, offsetof(BlockHeader, dynamic_shared_bytes)));
      llvm::Value* start = builder.CreateAnd(builder.CreateAdd(dynamic_bytes, builder.getInt32(63)), ~63U);
      start = builder.CreateAdd(start, builder.CreateMul(kernel::threads_per_block(builder), builder.getInt32(offset)));
      llvm::Value* array = builder.CreateInBoundsPtrAdd(call(builder, Intrinsic::DynamicShared), start);
      return builder.CreateInBoundsGEP(llvm::ArrayType::get(builder.getInt8Ty(), bytes), array,
                                       kernel::linear_thread_index(builder));
    };
  }

  void move_slots_to_frames() {
    const std::vector<llvm::AllocaInst*> slots = passes::instructions_of<llvm::AllocaInst>(*regions_.step);
    llvm::IRBuilder<> builder(&regions_.step->getEntryBlock().front());
    for (llvm::AllocaInst* slot : slots) {
      const uint64_t bytes = llvm::alignTo(module_.getDataLayout().getTypeAllocSize(slot->getAllocatedType()),
                                           std::min(slot->getAlign(), llvm::Align(8)));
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
      emit_loop(builder_, entry_->getArg(kBlockCount), [&](llvm::Value*) {
        regions_.has_yields() ? emit_rounds() : for_each_thread([&] { step(Regions::kStart); });
        advance_block_index();
      });
    });
  }

  void advance_block_index() {
    llvm::Value* carry = builder_.getTrue();
    for (unsigned axis = 0; axis < 3; ++axis) {
      llvm::Value* next =
          builder_.CreateAdd(get(kernel::kBlockIndex + axis), builder_.CreateZExt(carry, builder_.getInt32Ty()));
      carry = builder_.CreateICmpEQ(next, get(kernel::kGridSize + axis));
      set(kernel::kBlockIndex + axis, builder_.CreateSelect(carry, builder_.getInt32(0), next));
    }
  }

  void for_each_thread(llvm::function_ref<void()> body, unsigned axis = 2) {
    emit_loop(builder_, get(kernel::kBlockSize + axis), [&](llvm::Value* index) {
      set(kernel::kThreadIndex + axis, index);
      axis == 0 ? body() : for_each_thread(body, axis - 1);
    });
  }

  llvm::Value* step(uint32_t region) {
    return steps_.emplace_back(builder_.CreateCall(regions_.step, builder_.getInt32(region)));
  }

  /// The scheduler that cut_at_yields.h describes.
  void emit_rounds() {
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
      for_each_thread([&] { emit_turn(region, waits_at(builder_)); });
      builder_.CreateBr(choose);
    }
    builder_.SetInsertPoint(finished);
  }

  void emit_turn(uint32_t region, llvm::Value* state) {
    const auto load = [&](llvm::Value* address) { return builder_.CreateLoad(builder_.getInt32Ty(), address); };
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
  llvm::IRBuilder<> builder_;
  Regions regions_;
  llvm::Function* entry_ = nullptr;
  std::array<llvm::AllocaInst*, kernel::kPositionCount> position_{};
  llvm::AllocaInst* turn_ = nullptr;
  llvm::Value* dynamic_shared_ = nullptr;
  std::vector<llvm::CallInst*> steps_;
  uint32_t frame_bytes_ = 0;
};

}  // namespace

llvm::Function& build_block_loop(llvm::Module& module, const Signature& signature, CpuCode& code) {
  return BlockLoop(module, signature).build(code);
}

}  // namespace cilica::translator::targets
