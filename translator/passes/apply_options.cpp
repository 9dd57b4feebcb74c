#include "passes/apply_options.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {
namespace {

/// NaN and infinity keep their meaning: ruling them out would make them poison, which could pass an index check.
void allow_fast_math(llvm::Function& function, const kernel::SourceMap& sources) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (!llvm::isa<llvm::FPMathOperator>(instruction)) continue;
    instruction.setHasAllowContract(true);
    if (llvm::isa<llvm::IntrinsicInst>(instruction)) instruction.setHasApproxFunc(true);
    // The library rounds by adding and subtracting a constant, which regrouping would cancel.
    if (sources.chain_of(instruction).empty()) continue;
    instruction.setHasAllowReassoc(true);
    instruction.setHasAllowReciprocal(true);
    instruction.setHasApproxFunc(true);
    instruction.setHasNoSignedZeros(true);
  }
}

void remove_index_checks(kernel::Draft& draft) {
  for (llvm::CallInst* raise : calls_to(draft.module(), kernel::Intrinsic::Raise)) {
    if (draft.fault_reason(kernel::constant_operand(*raise, 0)).kind != FaultKind::Index) continue;
    llvm::BasicBlock* before = raise->getParent()->getSinglePredecessor();
    auto* check = before != nullptr ? llvm::dyn_cast<llvm::BranchInst>(before->getTerminator()) : nullptr;
    if (check == nullptr || !check->isConditional()) continue;
    check->setCondition(llvm::ConstantInt::getBool(check->getContext(), check->getSuccessor(0) != raise->getParent()));
    llvm::ConstantFoldTerminator(before);
  }
}

}  // namespace

void apply_options(kernel::Draft& draft, KernelOptions options) {
  if (options.unchecked) remove_index_checks(draft);
  if (!options.fast_math) return;
  draft.module().addModuleFlag(llvm::Module::Warning, kFastMathFlag, 1);
  for (llvm::Function& function : draft.module()) allow_fast_math(function, draft.kernel().sources);
}

}  // namespace cilica::translator::passes
