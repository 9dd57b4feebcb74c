#include "passes/narrow_reals.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>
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
  if (auto* whole = llvm::dyn_cast<llvm::UIToFPInst>(value)) {
    const llvm::KnownBits known = llvm::computeKnownBits(whole->getOperand(0), whole->getDataLayout());
    if (known.countMaxActiveBits() > kExactBits) return nullptr;
    return builder.CreateUIToFP(whole->getOperand(0), builder.getFloatTy());
  }
  return nullptr;
}

/// A float is below a literal such as 0.1, which no float equals, when it is at most the next float down.
llvm::Value* compare_with_literal(llvm::IRBuilderBase& builder, llvm::FCmpInst& comparison) {
  using llvm::CmpInst;
  if (llvm::isa<llvm::ConstantFP>(comparison.getOperand(0))) comparison.swapOperands();
  const auto* literal = llvm::dyn_cast<llvm::ConstantFP>(comparison.getOperand(1));
  if (literal == nullptr || !literal->getType()->isDoubleTy() || literal->isNaN()) return nullptr;
  llvm::Value* number = as_float(builder, comparison.getOperand(0));
  if (number == nullptr) return nullptr;

  llvm::APFloat below = literal->getValue();
  bool is_inexact = false;
  below.convert(llvm::APFloat::IEEEsingle(), llvm::APFloat::rmTowardNegative, &is_inexact);
  // A predicate is the set of outcomes for which it holds. Here "equal" goes with "less".
  unsigned outcomes = comparison.getPredicate() & ~CmpInst::FCMP_OEQ;
  if ((outcomes & CmpInst::FCMP_OLT) != 0) outcomes |= CmpInst::FCMP_OEQ;
  if (!is_inexact) outcomes = comparison.getPredicate();
  if (outcomes == CmpInst::FCMP_FALSE || outcomes == CmpInst::FCMP_TRUE) return builder.getInt1(outcomes != 0);
  return builder.CreateFCmp(static_cast<CmpInst::Predicate>(outcomes), number,
                            llvm::ConstantFP::get(builder.getContext(), below));
}

llvm::Value* merge_floats(llvm::PHINode& merge) {
  if (!merge.getType()->isDoubleTy()) return nullptr;
  llvm::IRBuilder<> builder(&merge);
  llvm::SmallDenseMap<llvm::BasicBlock*, llvm::Value*> floats;
  for (llvm::BasicBlock* from : merge.blocks()) {
    builder.SetInsertPoint(from->getTerminator());
    floats[from] = as_float(builder, merge.getIncomingValueForBlock(from));
    if (floats[from] == nullptr) return nullptr;
  }
  builder.SetInsertPoint(&merge);
  llvm::PHINode* narrow = builder.CreatePHI(builder.getFloatTy(), merge.getNumIncomingValues());
  for (llvm::BasicBlock* from : merge.blocks()) narrow->addIncoming(floats[from], from);
  builder.SetInsertPoint(merge.getParent()->getFirstInsertionPt());
  return builder.CreateFPExt(narrow, builder.getDoubleTy());
}

/// VB has no other way to write a square. The device library's power gives these same bits.
llvm::Value* simplified_power(llvm::Instruction& instruction) {
  auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call == nullptr || !call->getCalledOperand()->getName().starts_with("cilica_pow_f")) return nullptr;
  const auto* exponent = llvm::dyn_cast<llvm::ConstantFP>(call->getArgOperand(1));
  if (exponent == nullptr) return nullptr;
  llvm::Value* base = call->getArgOperand(0);
  if (exponent->isExactlyValue(2)) return llvm::IRBuilder<>(call).CreateFMul(base, base);
  return exponent->isExactlyValue(1) ? base : nullptr;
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

  if (llvm::isa<llvm::FPMathOperator>(operation)) builder.setFastMathFlags(operation.getFastMathFlags());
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
  if (llvm::Value* power = simplified_power(instruction)) return power;
  if (auto* merge = llvm::dyn_cast<llvm::PHINode>(&instruction)) return merge_floats(*merge);
  llvm::IRBuilder<> builder(&instruction);
  if (auto* comparison = llvm::dyn_cast<llvm::FCmpInst>(&instruction)) {
    if (llvm::Value* result = compare_with_literal(builder, *comparison)) return result;
  }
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
