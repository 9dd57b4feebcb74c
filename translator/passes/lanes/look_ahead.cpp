#include "passes/lanes/look_ahead.h"

#include "passes/lanes/operations.h"

namespace cilica::translator::lanes {
namespace {

using llvm::Value;

bool is_signed(const llvm::Instruction& division) {
  return division.getOpcode() == llvm::Instruction::SDiv || division.getOpcode() == llvm::Instruction::SRem;
}

/// Works out the divisions' operands ahead of the checks that protect them. Wherever something is amiss, the vector
/// takes one thread, for which every shape holds.
class LastLane {
 public:
  LastLane(LaneBuilder& builder, Value* last) : builder_(builder), last_(last) {}

  [[nodiscard]] Value* value() const { return last_; }

  void keep_within_row(llvm::Instruction& division) {
    Value* dividend = ahead(division.getOperand(0));
    Value* divisor = safe_divisor(division);
    const unsigned bits = dividend->getType()->getIntegerBitWidth();
    if (is_signed(division)) require(builder_.CreateIsNotNeg(dividend));
    const llvm::APInt largest =
        is_signed(division) ? llvm::APInt::getSignedMaxValue(bits) : llvm::APInt::getMaxValue(bits);
    limit(builder_.CreateSub(builder_.getInt(largest), dividend));
    limit(builder_.CreateAdd(divisor, builder_.CreateNot(builder_.CreateURem(dividend, divisor))));
  }

 private:
  void limit(Value* most) {
    Value* wide = builder_.CreateZExt(last_, most->getType());
    last_ = builder_.CreateTrunc(builder_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, wide, most), last_->getType());
  }

  void require(Value* condition) { last_ = builder_.CreateSelect(condition, last_, builder_.getInt32(0)); }

  Value* safe_divisor(llvm::Instruction& division) {
    Value* divisor = ahead(division.getOperand(1));
    Value* is_positive = builder_.CreateICmp(is_signed(division) ? llvm::CmpInst::ICMP_SGT : llvm::CmpInst::ICMP_NE,
                                             divisor, llvm::Constant::getNullValue(divisor->getType()));
    require(is_positive);
    return builder_.CreateSelect(is_positive, divisor, llvm::ConstantInt::get(divisor->getType(), 1));
  }

  Value* ahead(Value* original) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(original);
    if (instruction == nullptr) return original;
    if (Value* known = known_.lookup(original)) return known;
    Value* made = nullptr;
    if (instruction->isIntDivRem()) {
      Value* dividend = ahead(instruction->getOperand(0));
      made = builder_.CreateBinOp(llvm::cast<llvm::BinaryOperator>(instruction)->getOpcode(), dividend,
                                  safe_divisor(*instruction));
    } else {
      made = emit_linear(builder_, *instruction, [&](Value* operand) { return ahead(operand); });
      if (auto* copy = llvm::dyn_cast<llvm::Instruction>(made);
          copy != nullptr && !llvm::isa<llvm::CallInst, llvm::LoadInst>(copy))
        copy->dropPoisonGeneratingAnnotations();
      if (instruction->isShift()) made = builder_.CreateFreeze(made);
    }
    return known_[original] = made;
  }

  LaneBuilder& builder_;
  Value* last_;
  llvm::DenseMap<Value*, Value*> known_;
};

}  // namespace

Value* last_lane_in_rows(LaneBuilder& builder, Value* most) {
  LastLane last(builder, most);
  for (llvm::Instruction* division : builder.shapes.row_divisions()) last.keep_within_row(*division);
  return last.value();
}

}  // namespace cilica::translator::lanes
