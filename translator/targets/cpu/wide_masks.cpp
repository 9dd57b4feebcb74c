#include "targets/cpu/wide_masks.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

using llvm::Instruction;
using llvm::Value;
namespace match = llvm::PatternMatch;

bool is_mask(const Value& value) { return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1); }

bool is_logic(const Value& value) {
  if (!is_mask(value)) return false;
  const auto* operation = llvm::dyn_cast<Instruction>(&value);
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(value) ||
         (operation != nullptr && operation->isBitwiseLogicOp());
}

class MaskWidener {
 public:
  MaskWidener(llvm::Function& function, unsigned native_width)
      : builder_(function.getContext()), native_width_(native_width) {
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>(&function))
      llvm::append_range(code_, llvm::make_pointer_range(*block));
  }

  void run() {
    for (Instruction* each : code_) {
      if (is_mask(*each)) wide_[each] = widen(*each);
    }
    llvm::SmallVector<llvm::WeakTrackingVH> old;
    for (Instruction* each : code_) {
      if (!is_logic(*each)) mend_operands(*each);
      auto* phi = llvm::dyn_cast<llvm::PHINode>(each);
      if (phi == nullptr || !is_mask(*phi)) continue;
      for (const auto& [value, from] : llvm::zip(phi->incoming_values(), phi->blocks()))
        llvm::cast<llvm::PHINode>(wide_.at(phi))->addIncoming(wide(value), from);
    }
    for (Instruction* each : code_) {
      if (is_logic(*each)) each->replaceAllUsesWith(llvm::PoisonValue::get(each->getType()));
      old.emplace_back(each);
    }
    for (const auto& [narrow, made] : wide_) old.emplace_back(made);
    llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(old);
  }

 private:
  llvm::Type* wide_type(const Value& mask) { return mask.getType()->getWithNewType(builder_.getInt32Ty()); }

  Value* wide(Value* mask) {
    return llvm::isa<llvm::Constant>(mask) ? builder_.CreateSExt(mask, wide_type(*mask)) : wide_.at(mask);
  }

  Value* widen(Instruction& mask) {
    if (llvm::isa<llvm::PHINode>(mask)) return llvm::PHINode::Create(wide_type(mask), 2, "", mask.getIterator());
    builder_.SetInsertPoint(mask.getNextNode());
    if (!is_logic(mask)) return builder_.CreateSExt(&mask, wide_type(mask));
    Value* left = nullptr;
    Value* right = nullptr;
    if (match::match(&mask, match::m_LogicalAnd(match::m_Value(left), match::m_Value(right))))
      return builder_.CreateAnd(wide(left), wide(right));
    if (match::match(&mask, match::m_LogicalOr(match::m_Value(left), match::m_Value(right))))
      return builder_.CreateOr(wide(left), wide(right));
    if (llvm::isa<llvm::FreezeInst>(mask)) return builder_.CreateFreeze(wide(mask.getOperand(0)));
    if (!llvm::isa<llvm::SelectInst>(mask))
      return builder_.CreateXor(wide(mask.getOperand(0)), wide(mask.getOperand(1)));
    Value* condition = mask.getOperand(0);
    return builder_.CreateSelect(is_mask(*condition) ? builder_.CreateIsNeg(wide(condition)) : condition,
                                 wide(mask.getOperand(1)), wide(mask.getOperand(2)));
  }

  void mend_operands(Instruction& user) {
    builder_.SetInsertPoint(&user);
    if (test_as_a_whole(user)) return;
    if (llvm::isa<llvm::BitCastInst>(user) && is_mask(*user.getOperand(0)) && user.getType()->isIntegerTy())
      bits_of_[&user] = wide(user.getOperand(0));
    for (llvm::Use& use : user.operands()) {
      const auto* mask = llvm::dyn_cast<Instruction>(use.get());
      if (mask != nullptr && is_mask(*mask) && (is_logic(*mask) || mask->getParent() != user.getParent()))
        use.set(builder_.CreateIsNeg(wide(use.get())));
    }
  }

  /// A test for no lanes or for all folds the registers into one before it takes their bits.
  bool test_as_a_whole(Instruction& user) {
    auto* test = llvm::dyn_cast<llvm::ICmpInst>(&user);
    if (test == nullptr || !test->isEquality()) return false;
    const auto* expected = llvm::dyn_cast<llvm::ConstantInt>(test->getOperand(1));
    Value* lanes = bits_of_.lookup(test->getOperand(0));
    if (lanes == nullptr || expected == nullptr || !(expected->isZero() || expected->isMinusOne())) return false;
    unsigned width = expected->getBitWidth();
    for (; width > native_width_ && width % 2 == 0; width /= 2) {
      Value* low = builder_.CreateShuffleVector(lanes, llvm::createSequentialMask(0, width / 2, 0));
      Value* high = builder_.CreateShuffleVector(lanes, llvm::createSequentialMask(width / 2, width / 2, 0));
      lanes = expected->isZero() ? builder_.CreateOr(low, high) : builder_.CreateAnd(low, high);
    }
    test->setOperand(0, builder_.CreateBitCast(builder_.CreateIsNeg(lanes), builder_.getIntNTy(width)));
    test->setOperand(1, builder_.getInt(expected->getValue().trunc(width)));
    return true;
  }

  llvm::IRBuilder<> builder_;
  unsigned native_width_;
  std::vector<Instruction*> code_;
  llvm::DenseMap<Value*, Value*> wide_;
  /// For each integer that holds a mask's bits, the wide mask.
  llvm::DenseMap<Value*, Value*> bits_of_;
};

}  // namespace

void widen_masks(llvm::Function& function, unsigned native_width) {
  llvm::removeUnreachableBlocks(function);
  MaskWidener(function, native_width).run();
}

}  // namespace cilica::translator::targets
