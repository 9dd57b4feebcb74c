#include "passes/lanes/operations.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <cmath>

#include "passes/emulate_collectives.h"
#include "passes/lanes/memory.h"
#include "passes/lanes/warp.h"

namespace cilica::translator::lanes {
namespace {

using llvm::Instruction;
using llvm::Value;

/// No processor divides vectors of integers, but a quotient of doubles below 2^52 truncates to the right whole number.
Value* divide(LaneBuilder& builder, llvm::BinaryOperator& division) {
  const Instruction::BinaryOps opcode = division.getOpcode();
  const bool is_narrow = division.getType()->getIntegerBitWidth() <= 32;
  Value* left = builder.vector(division.getOperand(0));
  Value* right = builder.vector(division.getOperand(1));
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(division.getOperand(1));
  if (constant != nullptr && constant->getValue().isStrictlyPositive() &&
      (is_narrow || constant->getValue().isPowerOf2()))
    return builder.CreateBinOp(opcode, left, right);

  if (builder.is_unrolled) return builder.lane_by_lane(division);

  const auto through_doubles = [&] {
    const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
    const auto to_real = [&](Value* whole) {
      return builder.CreateCast(is_signed ? Instruction::SIToFP : Instruction::UIToFP, whole,
                                builder.wide(builder.getDoubleTy()));
    };
    Value* dividend = to_real(left);
    Value* quotient = builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI,
                                         builder.CreateFDiv(dividend, to_real(right)), left->getType());
    const bool wants_quotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
    return wants_quotient ? quotient : builder.CreateSub(left, builder.CreateMul(quotient, right));
  };
  if (is_narrow) return through_doubles();
  Value* is_large = builder.CreateIsNotNull(builder.CreateLShr(builder.CreateOr(left, right), 52));
  return builder.choose(builder.CreateNot(builder.any(builder.where(is_large))), through_doubles,
                        [&] { return builder.lane_by_lane(division); });
}

/// Before AVX-512, x86 converts 64-bit integers one at a time. Most fit in 32 bits, which it converts together.
Value* convert(LaneBuilder& builder, Instruction::CastOps opcode, Value* from, llvm::Type* to) {
  const auto plainly = [&] { return builder.CreateCast(opcode, from, to); };
  const bool gives_whole = opcode == Instruction::FPToSI;
  const bool is_long = (gives_whole || opcode == Instruction::SIToFP) &&
                       (gives_whole ? to : from->getType())->getScalarSizeInBits() == 64;
  if (!is_long || builder.is_unrolled || has_mask_registers(builder.machine) ||
      !builder.GetInsertBlock()->getModule()->getTargetTriple().isX86()) {
    return plainly();
  }
  llvm::Type* words = builder.wide(builder.getInt32Ty());
  Value* is_large =
      gives_whole ? builder.CreateFCmpUGE(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, from),
                                          llvm::ConstantFP::get(from->getType(), 0x1p31))
                  : builder.CreateICmpNE(builder.CreateSExt(builder.CreateTrunc(from, words), from->getType()), from);
  // The conversion may have been moved ahead of the test that makes its operand sound.
  return builder.choose(
      builder.CreateNot(builder.any(builder.where(builder.CreateFreeze(is_large)))),
      [&] {
        return gives_whole ? builder.CreateSExt(builder.CreateFPToSI(from, words), to)
                           : builder.CreateSIToFP(builder.CreateTrunc(from, words), to);
      },
      plainly);
}

/// LLVM's x86 back end would take these apart lane by lane.
Value* saturate(LaneBuilder& builder, llvm::CallInst& conversion, bool is_signed) {
  Value* real = builder.vector(conversion.getArgOperand(0));
  llvm::Type* type = builder.wide(conversion.getType());
  const unsigned bits = type->getScalarSizeInBits();
  const double end = std::ldexp(1.0, static_cast<int>(is_signed ? bits - 1 : bits));
  llvm::Constant* low = llvm::ConstantFP::get(real->getType(), is_signed ? -end : 0.0);
  Value* raised = builder.CreateSelect(builder.CreateFCmpOGT(real, low), real, low);
  Value* whole = convert(builder, is_signed ? Instruction::FPToSI : Instruction::FPToUI, raised, type);
  whole = builder.CreateSelect(
      builder.CreateFCmpOGE(real, llvm::ConstantFP::get(real->getType(), end)),
      llvm::ConstantInt::get(type, is_signed ? llvm::APInt::getSignedMaxValue(bits) : llvm::APInt::getMaxValue(bits)),
      whole);
  return is_signed ? builder.CreateSelect(builder.CreateFCmpORD(real, real), whole, llvm::Constant::getNullValue(type))
                   : whole;
}

Value* widen_call(LaneBuilder& builder, llvm::CallInst& call) {
  if (!has_vector_form(call)) return builder.lane_by_lane(call);
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if ((id == llvm::Intrinsic::fptosi_sat || id == llvm::Intrinsic::fptoui_sat) && !builder.is_unrolled &&
      call.getModule()->getTargetTriple().isX86())
    return saturate(builder, call, id == llvm::Intrinsic::fptosi_sat);
  llvm::SmallVector<Value*> arguments;
  for (const auto& [index, argument] : llvm::enumerate(call.args())) {
    const bool stays_scalar = llvm::isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    arguments.push_back(stays_scalar ? builder.scalar(argument) : builder.vector(argument));
  }
  return builder.CreateIntrinsic(builder.wide(call.getType()), id, arguments,
                                 llvm::isa<llvm::FPMathOperator>(call) ? &call : nullptr);
}

/// An offset within an interleaved slot counts once for each lane.
void spread_over_lanes(LaneBuilder& builder, const Instruction& original, Instruction& made) {
  if (!builder.locals.is_interleaved(original)) return;
  auto& address = llvm::cast<llvm::GetElementPtrInst>(made);
  llvm::Type* element = llvm::ArrayType::get(address.getSourceElementType(), builder.width);
  address.setSourceElementType(element);
  address.setResultElementType(element);
}

Value* widen(LaneBuilder& builder, Instruction& instruction) {
  if (instruction.mayReadOrWriteMemory() && !llvm::isa<llvm::CallInst>(instruction))
    return emit_access(builder, instruction);
  if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) return widen_call(builder, *call);
  if (instruction.isIntDivRem()) return divide(builder, llvm::cast<llvm::BinaryOperator>(instruction));
  if (llvm::isa<llvm::FPToSIInst, llvm::SIToFPInst>(instruction)) {
    return convert(builder, llvm::cast<llvm::CastInst>(instruction).getOpcode(),
                   builder.vector(instruction.getOperand(0)), builder.wide(instruction.getType()));
  }
  if (llvm::isa<llvm::SelectInst>(instruction)) {
    Value* condition = instruction.getOperand(0);
    condition = builder.shapes.of(*condition).is_uniform() ? builder.scalar(condition) : builder.vector(condition);
    Value* if_true = builder.vector(instruction.getOperand(1));
    return builder.blend(condition, if_true, builder.vector(instruction.getOperand(2)));
  }

  const bool is_address = llvm::isa<llvm::GetElementPtrInst>(instruction);
  Instruction* made = builder.copy(instruction, [&](Value* operand) {
    return is_address && builder.shapes.of(*operand).is_uniform() ? builder.scalar(operand) : builder.vector(operand);
  });
  made->mutateType(builder.wide(instruction.getType()));
  spread_over_lanes(builder, instruction, *made);
  return made;
}

}  // namespace

bool has_vector_form(const llvm::CallInst& call) {
  return llvm::isa<llvm::WithOverflowInst>(call) || llvm::isTriviallyVectorizable(call.getIntrinsicID());
}

Value* emit_linear(LaneBuilder& builder, Instruction& instruction, llvm::function_ref<Value*(Value*)> operand) {
  if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
    llvm::AllocaInst* slots =
        builder.create_slot(llvm::ArrayType::get(builder.getInt8Ty(), padded_bytes(*slot) * builder.width));
    slots->setAlignment(llvm::Align(64));
    return slots;
  }
  const Shape shape = builder.shapes.of(instruction);
  if (shape.stride != 0 && llvm::isa<llvm::ZExtInst, llvm::SExtInst>(instruction)) {
    // The running lanes are between 0 and 2^31. Lane 0 may lie just outside, on the side from which they step.
    return builder.CreateIntCast(operand(instruction.getOperand(0)), instruction.getType(), shape.stride > 0);
  }
  Instruction* made = builder.copy(instruction, operand);
  if (llvm::any_of(instruction.operand_values(), [&](Value* each) { return !builder.shapes.of(*each).is_uniform(); }))
    made->dropPoisonGeneratingAnnotations();
  spread_over_lanes(builder, instruction, *made);
  return made;
}

void emit_operation(LaneBuilder& builder, Instruction& instruction) {
  if (const auto* hint = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
      hint != nullptr && hint->isAssumeLikeIntrinsic() && hint->use_empty()) {
    return;
  }
  if (passes::is_warp_call(instruction))
    return builder.define(instruction, emit_warp_call(builder, llvm::cast<llvm::CallInst>(instruction)));
  builder.define(instruction,
                 builder.shapes.of(instruction).is_linear()
                     ? emit_linear(builder, instruction, [&](Value* operand) { return builder.scalar(operand); })
                     : widen(builder, instruction));
}

}  // namespace cilica::translator::lanes
