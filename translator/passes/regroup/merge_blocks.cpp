#include "passes/regroup/merge_blocks.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/ir_utilities.h"
#include "passes/stand_in.h"
#include "passes/totals.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;
using llvm::Value;

/// More would leave room for too few blocks.
constexpr uint64_t kMaxSharedBytes = 16 << 10;
/// A table this small is kept by each thread first, in registers.
constexpr uint32_t kMaxOwnCells = 4;

struct Tables {
  Total total;
  Value* shared;
  Value* own;  ///< Null for a larger table.
};

class BlockMerger {
 public:
  BlockMerger(llvm::Module& module, const std::vector<Total>& totals, const Grid& grid, uint32_t logical_blocks)
      : entry_(entry_of(module)),
        builder_(module.getContext()),
        grid_(grid),
        logical_blocks_(logical_blocks),
        owes_fence_(drop_fences_of(module, totals)) {
    llvm::BasicBlock& start = entry_.getEntryBlock();
    for (llvm::AllocaInst* slot : instructions_of<llvm::AllocaInst>(entry_)) slot->moveBefore(start, start.begin());
    builder_.SetInsertPoint(start.begin());
    for (const Total& total : totals) {
      Value* own =
          total.cells <= kMaxOwnCells ? builder_.CreateAlloca(llvm::ArrayType::get(total.cell, total.cells)) : nullptr;
      tables_.push_back({total, create_shared(module, total.bytes()), own});
      total.redirect(module, own != nullptr ? own : tables_.back().shared);
    }
    for (llvm::AtomicRMWInst* update : instructions_of<llvm::AtomicRMWInst>(entry_)) {
      if (points_only_to(*update->getPointerOperand(), llvm::IsaPred<llvm::AllocaInst>)) make_non_atomic(*update);
    }
  }

  void run() {
    stand_in(entry_, [&](llvm::IRBuilderBase&) { return Indices{{kernel::kBlockIndex, wrap_in_loop()}}; });
  }

 private:
  /// Gives the index of the block whose work a pass does.
  Value* wrap_in_loop() {
    llvm::BasicBlock& start = entry_.getEntryBlock();
    llvm::BasicBlock* body = start.splitBasicBlock(start.getFirstNonPHIOrDbgOrAlloca());
    llvm::BasicBlock* latch = llvm::BasicBlock::Create(entry_.getContext(), "", &entry_);
    for (llvm::ReturnInst* exit : instructions_of<llvm::ReturnInst>(entry_))
      llvm::ReplaceInstWithInst(exit, llvm::BranchInst::Create(latch));
    start.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&start);
    emit_clearing();
    llvm::PHINode* block = llvm::PHINode::Create(builder_.getInt32Ty(), 2, "", body->begin());
    block->addIncoming(kernel::position(builder_, kernel::kBlockIndex), builder_.GetInsertBlock());
    builder_.CreateBr(body);

    builder_.SetInsertPoint(latch);
    Value* next = builder_.CreateNUWAdd(block, builder_.getInt32(grid_.blocks[0]));
    block->addIncoming(next, latch);
    llvm::BasicBlock* after = llvm::BasicBlock::Create(entry_.getContext(), "", &entry_);
    builder_.CreateCondBr(builder_.CreateICmpULT(next, builder_.getInt32(logical_blocks_)), body, after);
    builder_.SetInsertPoint(after);
    emit_merging();
    builder_.CreateRetVoid();
    return block;
  }

  /// Shares a table's cells out among the block's threads.
  void for_each_cell(const Total& total, llvm::function_ref<void(Value*)> body) {
    const uint32_t threads = grid_.threads[0] * grid_.threads[1] * grid_.threads[2];
    emit_loop(builder_, builder_.getInt32(llvm::divideCeil(total.cells, threads)), [&](Value* pass) {
      Value* first = builder_.CreateNUWMul(pass, builder_.getInt32(threads));
      Value* cell = builder_.CreateNUWAdd(first, kernel::linear_thread_index(builder_));
      emit_if(builder_, builder_.CreateICmpULT(cell, builder_.getInt32(total.cells)), [&] { body(cell); });
    });
  }

  void emit_clearing() {
    for (const auto& [total, shared, own] : tables_) {
      for_each_cell(total, [&](Value* cell) { total.emit_clear(builder_, shared, cell); });
      for (uint32_t cell = 0; own != nullptr && cell < total.cells; ++cell)
        total.emit_clear(builder_, own, builder_.getInt32(cell));
    }
    call(builder_, Intrinsic::Barrier);
  }

  void emit_merging() {
    for (const auto& [total, shared, own] : tables_) {
      for (uint32_t cell = 0; own != nullptr && cell < total.cells; ++cell)
        total.emit_merge(builder_, own, shared, builder_.getInt32(cell));
    }
    call(builder_, Intrinsic::Barrier);
    if (owes_fence_) call(builder_, Intrinsic::Fence, builder_.getTrue());
    for (const auto& [total, shared, own] : tables_) {
      Value* array = call(builder_, Intrinsic::Array, builder_.getInt32(total.parameter));
      for_each_cell(total, [&](Value* cell) { total.emit_merge(builder_, shared, array, cell); });
    }
  }

  llvm::Function& entry_;
  llvm::IRBuilder<> builder_;
  Grid grid_;
  uint32_t logical_blocks_;
  bool owes_fence_;
  std::vector<Tables> tables_;
};

}  // namespace

std::optional<Grid> merge_blocks(llvm::Module& module, const Signature& signature, const Variant& variant,
                                 uint64_t resident_threads) {
  const uint64_t block_threads = uint64_t{variant.block[0]} * variant.block[1] * variant.block[2];
  const uint64_t threads_per_column = block_threads * variant.grid[1] * variant.grid[2];
  Grid grid{variant.grid, variant.block};
  grid.blocks[0] = std::clamp<uint64_t>(resident_threads / threads_per_column, 1, variant.grid[0]);
  // A table pays once its block makes about as many updates as it has bytes.
  const uint64_t updates = block_threads * (variant.grid[0] / grid.blocks[0]);
  const std::vector<Total> totals = find_totals(module, signature, variant, std::min(updates, kMaxSharedBytes));
  if (totals.empty()) return std::nullopt;
  BlockMerger(module, totals, grid, variant.grid[0]).run();
  return grid;
}

}  // namespace cilica::translator::passes
