#include "passes/cut_at_yields.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

/// Moves what depends on the launch and the thread's position alone to `dispatch`: it is cheaper to compute again than
/// to keep.
void hoist_recomputable(llvm::ArrayRef<llvm::BasicBlock*> blocks, llvm::Instruction& dispatch) {
  const auto is_available = [&](const llvm::Value* operand) {
    const auto* instruction = llvm::dyn_cast<llvm::Instruction>(operand);
    return instruction == nullptr || instruction->getParent() == dispatch.getParent();
  };
  for (llvm::BasicBlock* block : blocks) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
      if (!llvm::all_of(instruction.operands(), is_available)) continue;
      const bool is_pure = !instruction.mayReadOrWriteMemory() && llvm::isSafeToSpeculativelyExecute(&instruction);
      if (argument_offset(instruction) || is_pure || llvm::isa<llvm::AllocaInst>(instruction))
        instruction.moveBefore(dispatch.getIterator());
    }
  }
}

}  // namespace

void keep_in_slots(llvm::Function& step) {
  const llvm::DominatorTree dominators(step);
  for (llvm::Instruction* value : instructions_of<llvm::Instruction>(step)) {
    llvm::AllocaInst* slot = nullptr;
    for (llvm::Use* use : llvm::to_vector(llvm::make_pointer_range(value->uses()))) {
      if (use->get() != value || dominators.dominates(value, *use)) continue;
      if (slot == nullptr) slot = new llvm::AllocaInst(value->getType(), 0, "", step.getEntryBlock().begin());
      const auto reload_before = [&](llvm::Instruction* place) {
        return llvm::IRBuilder<>(place).CreateLoad(value->getType(), slot);
      };
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(use->getUser())) {
        llvm::BasicBlock* from = phi->getIncomingBlock(*use);
        phi->setIncomingValueForBlock(from, reload_before(from->getTerminator()));
      } else {
        use->set(reload_before(llvm::cast<llvm::Instruction>(use->getUser())));
      }
    }
    if (slot == nullptr) continue;
    llvm::BasicBlock* block = value->getParent();
    llvm::IRBuilder<>(block,
                      llvm::isa<llvm::PHINode>(value) ? block->getFirstInsertionPt() : std::next(value->getIterator()))
        .CreateStore(value, slot);
  }
}

std::vector<llvm::BasicBlock*> in_program_order(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  std::vector<llvm::BasicBlock*> order;
  llvm::DenseSet<llvm::BasicBlock*> seen;
  std::vector<std::pair<llvm::BasicBlock*, bool>> stack{{&function.getEntryBlock(), false}};
  while (!stack.empty()) {
    const auto [block, is_finished] = stack.back();
    stack.pop_back();
    if (is_finished) order.push_back(block);
    if (is_finished || !seen.insert(block).second) continue;
    stack.emplace_back(block, true);
    // What is visited first finishes first, and so comes last: visit a loop's exits before its body.
    llvm::SmallVector<llvm::BasicBlock*> next(llvm::successors(block));
    if (loops.isLoopHeader(block)) loops.getLoopFor(block)->getExitBlocks(next);
    for (llvm::BasicBlock* successor : next) stack.emplace_back(successor, false);
  }
  std::ranges::reverse(order);
  return order;
}

Regions cut_at_yields(llvm::Function& entry) {
  llvm::IRBuilder<> builder(entry.getContext());
  llvm::Function& step = *change_type(entry, builder.getInt32Ty(), builder.getInt32Ty());
  step.setName("step");
  step.setLinkage(llvm::GlobalValue::InternalLinkage);
  for (llvm::ReturnInst* exit : instructions_of<llvm::ReturnInst>(step)) {
    llvm::ReplaceInstWithInst(exit, llvm::ReturnInst::Create(step.getContext(), builder.getInt32(Regions::kReturned)));
  }
  Regions regions{&step, Regions::kStart + 1, Regions::kStart + 1};
  if (calls_to(*step.getParent(), Intrinsic::Yield).empty()) return regions;

  llvm::EliminateUnreachableBlocks(step);
  const std::vector<llvm::BasicBlock*> blocks = in_program_order(step);
  std::vector<llvm::CallInst*> yields;
  for (llvm::BasicBlock* block : blocks) {
    for (llvm::Instruction& instruction : *block) {
      if (kernel::intrinsic_of(instruction) == Intrinsic::Yield)
        yields.push_back(llvm::cast<llvm::CallInst>(&instruction));
    }
  }
  const auto barriers = std::ranges::stable_partition(
      yields, [](const llvm::CallInst* yield) { return kernel::constant_operand(*yield, 0) == 0; });
  regions.first_barrier += barriers.begin() - yields.begin();

  builder.SetInsertPoint(llvm::BasicBlock::Create(step.getContext(), "", &step, blocks.front()));
  llvm::SwitchInst* dispatch = builder.CreateSwitch(step.getArg(0), blocks.front());
  hoist_recomputable(blocks, *dispatch);
  for (llvm::CallInst* yield : yields) {
    llvm::ConstantInt* number = builder.getInt32(regions.end++);
    dispatch->addCase(number, yield->getParent()->splitBasicBlock(yield->getNextNode()));
    llvm::IRBuilder<>(reopen_block(*yield)).CreateRet(number);
  }
  // A value that no longer dominates a use is one that crosses a yield.
  keep_in_slots(step);
  return regions;
}

}  // namespace cilica::translator::passes
