#include "passes/narrow_reals.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

/// The float that a double is known to equal, or null.
llvm::Value* as_float(llvm::IRBuilderBase& builder, llvm::Value* value) {
  constexpr unsigned kExactBits = 24;
  if (!value->getType()->isDoubleTy()) return value;
  if (auto* widened = llvm::dyn_cast<llvm::FPExtInst>(value)) return widened->getOperand(0);
  if (auto* constant = llvm::dyn_cast<llvm::ConstantFP>(value)) {
    llvm::APFloat number = constant->getValue();
    bool is_inexact = false;
    number.convert(llvm::APFloat::IEEEsingle(), llvm::APFloat::rmNearestTiesToEven, &is_inexact);
    return is_inexact ? nullptr : llvm::ConstantFP::get(builder.getContext(), number);
  }
  if (auto* whole = llvm::dyn_cast<llvm::SIToFPInst>(value)) {
    if (llvm::ComputeMaxSignificantBits(whole->getOperand(0), whole->getDataLayout()) > kExactBits) return nullptr;
    return builder.CreateSIToFP(whole->getOperand(0), builder.getFloatTy());
  }
  return nullptr;
}

llvm::Intrinsic::ID intrinsic_id(const llvm::Instruction& instruction) {
  const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  return intrinsic != nullptr ? intrinsic->getIntrinsicID() : llvm::Intrinsic::not_intrinsic;
}

/// On floats, these give what they give on the same numbers as doubles.
bool is_exact(const llvm::Instruction& instruction) {
  namespace id = llvm::Intrinsic;
  return llvm::isa<llvm::FCmpInst, llvm::SelectInst, llvm::UnaryOperator>(instruction) ||
         llvm::is_contained({id::floor, id::ceil, id::trunc, id::roundeven, id::fabs, id::copysign, id::minimum,
                             id::maximum, id::fptosi_sat, id::fptoui_sat},
                            intrinsic_id(instruction));
}

/// A double has over twice a float's digits, so rounding one of these to double and then to float is rounding it once.
bool rounds_once(const llvm::Instruction& instruction) {
  return llvm::isa<llvm::BinaryOperator>(instruction) || intrinsic_id(instruction) == llvm::Intrinsic::sqrt;
}

llvm::Value* on_floats(llvm::IRBuilderBase& builder, llvm::Instruction& operation) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&operation);
  llvm::SmallVector<llvm::Value*> operands;
  bool has_double = false;
  for (llvm::Value* operand : call != nullptr ? call->args() : operation.operands()) {
    has_double |= operand->getType()->isDoubleTy();
    operands.push_back(as_float(builder, operand));
  }
  if (!has_double || llvm::is_contained(operands, nullptr)) return nullptr;

  if (call != nullptr) {
    return builder.CreateIntrinsic(call->getType()->isDoubleTy() ? builder.getFloatTy() : call->getType(),
                                   intrinsic_id(*call), operands);
  }
  if (auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&operation)) {
    return builder.CreateFCmp(comparison->getPredicate(), operands[0], operands[1]);
  }
  if (llvm::isa<llvm::SelectInst>(operation)) return builder.CreateSelect(operands[0], operands[1], operands[2]);
  return builder.CreateNAryOp(operation.getOpcode(), operands);
}

llvm::Value* narrowed(llvm::Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  if (is_exact(instruction)) {
    llvm::Value* result = on_floats(builder, instruction);
    return result != nullptr && instruction.getType()->isDoubleTy() ? builder.CreateFPExt(result, builder.getDoubleTy())
                                                                    : result;
  }
  if (!llvm::isa<llvm::FPTruncInst>(instruction)) return nullptr;
  llvm::Value* wide = instruction.getOperand(0);
  if (llvm::Value* same = as_float(builder, wide)) return same;
  // Every 32-bit integer is a double, so that too rounds once.
  if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(wide) &&
      llvm::cast<llvm::CastInst>(wide)->getSrcTy()->getIntegerBitWidth() <= 32) {
    const auto* cast = llvm::cast<llvm::CastInst>(wide);
    return builder.CreateCast(cast->getOpcode(), cast->getOperand(0), builder.getFloatTy());
  }
  auto* operation = llvm::dyn_cast<llvm::Instruction>(wide);
  return operation != nullptr && rounds_once(*operation) ? on_floats(builder, *operation) : nullptr;
}

}  // namespace

void narrow_reals(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
        if (llvm::Value* replacement = narrowed(instruction)) {
          instruction.replaceAllUsesWith(replacement);
          instruction.eraseFromParent();
        }
      }
    }
  }
}

}  // namespace cilica::translator::passes
