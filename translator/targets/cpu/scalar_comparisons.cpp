#include "targets/cpu/scalar_comparisons.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

bool compares_float_vectors(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  const bool compares = (llvm::isa<llvm::FCmpInst>(instruction) && !instruction.hasApproxFunc()) ||
                        (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::is_fpclass);
  return compares && instruction.getType()->isVectorTy() &&
         instruction.getOperand(0)->getType()->getScalarType()->isFloatTy();
}

llvm::Value* compare_lane(llvm::IRBuilderBase& builder, llvm::Instruction& comparison, unsigned lane) {
  llvm::Value* first = builder.CreateExtractElement(comparison.getOperand(0), lane);
  llvm::Value* second = comparison.getOperand(1);
  if (const auto* plain = llvm::dyn_cast<llvm::FCmpInst>(&comparison)) {
    return builder.CreateFCmp(plain->getPredicate(), first, builder.CreateExtractElement(second, lane));
  }
  return builder.CreateIntrinsic(llvm::Intrinsic::is_fpclass, {first->getType()}, {first, second});
}

}  // namespace

void compare_floats_one_by_one(llvm::Module& module) {
  for (llvm::Function& function : module) {
    for (auto* instruction : passes::instructions_of<llvm::Instruction>(function)) {
      if (!compares_float_vectors(*instruction)) continue;
      llvm::IRBuilder<> builder(instruction);
      auto* type = llvm::cast<llvm::FixedVectorType>(instruction->getType());
      llvm::Value* result = llvm::PoisonValue::get(type);
      for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
        result = builder.CreateInsertElement(result, compare_lane(builder, *instruction, lane), lane);
      }
      instruction->replaceAllUsesWith(result);
      instruction->eraseFromParent();
    }
  }
}

}  // namespace cilica::translator::targets
