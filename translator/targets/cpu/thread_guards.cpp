#include "targets/cpu/thread_guards.h"

#include <llvm/IR/MDBuilder.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

bool depends_on_block_index(const llvm::Value& value, int depth = 8) {
  if (kernel::intrinsic_of(value) == kernel::Intrinsic::Position) {
    return kernel::constant_operand(llvm::cast<llvm::CallInst>(value), 0) / 3 == kernel::kBlockIndex / 3;
  }
  if (depth == 0 || !llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::SelectInst>(value)) return false;
  return llvm::any_of(llvm::cast<llvm::Instruction>(value).operand_values(),
                      [&](const llvm::Value* operand) { return depends_on_block_index(*operand, depth - 1); });
}

}  // namespace

void expect_guards_to_pass(llvm::Function& entry) {
  llvm::MDBuilder metadata(entry.getContext());
  const auto only_returns = [](const llvm::BasicBlock* block) { return llvm::isa<llvm::ReturnInst>(block->front()); };
  for (llvm::BranchInst* branch : passes::instructions_of<llvm::BranchInst>(entry)) {
    if (!branch->isConditional() || branch->hasMetadata(llvm::LLVMContext::MD_prof)) continue;
    if (llvm::none_of(branch->successors(), only_returns) || !depends_on_block_index(*branch->getCondition())) continue;
    branch->setMetadata(llvm::LLVMContext::MD_prof, only_returns(branch->getSuccessor(0))
                                                        ? metadata.createUnlikelyBranchWeights()
                                                        : metadata.createLikelyBranchWeights());
  }
}

}  // namespace cilica::translator::targets
