#include "passes/mend_alignment.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using llvm::Align;

constexpr Align kWidest = Align::Constant<8>();

/// An optimistic fixed point, so that a pointer that steps through a loop keeps its alignment. Pointers that come out
/// of memory or a call share one bound: the worst of all that go in.
class Alignments {
 public:
  Alignments(llvm::Module& module, const Signature& signature)
      : layout_(module.getDataLayout()), signature_(signature) {
    for (bool changed = true; changed;) {
      changed = false;
      for (llvm::Function& function : module) {
        for (llvm::Instruction& instruction : llvm::instructions(function)) changed |= update(instruction);
      }
    }
  }

  [[nodiscard]] Align of(const llvm::Value* pointer) const {
    if (const auto known = known_.find(pointer); known != known_.end()) return known->second;
    if (llvm::isa<llvm::Argument>(pointer)) return hidden_;
    return llvm::isa<llvm::Constant>(pointer) ? compute(*pointer) : kWidest;
  }

 private:
  bool update(llvm::Instruction& instruction) {
    const Align hidden_before = hidden_;
    if (!llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(instruction)) {
      for (const llvm::Use& use : instruction.operands()) {
        if (use->getType()->isPointerTy() && lets_escape(use)) hidden_ = std::min(hidden_, of(use));
      }
    }
    if (!instruction.getType()->isPointerTy()) return hidden_ != hidden_before;
    const Align before = of(&instruction);
    const Align after = std::min(before, compute(instruction));
    known_[&instruction] = after;
    return after != before || hidden_ != hidden_before;
  }

  [[nodiscard]] Align compute(const llvm::Value& pointer) const {
    if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&pointer)) {
      Align alignment = of(step->getPointerOperand());
      for (auto index = llvm::gep_type_begin(step); index != llvm::gep_type_end(step); ++index) {
        const unsigned zeros =
            std::min(llvm::computeKnownBits(index.getOperand(), layout_).countMinTrailingZeros(), 8U);
        alignment =
            llvm::commonAlignment(alignment, index.getSequentialElementStride(layout_).getFixedValue() << zeros);
      }
      return alignment;
    }
    if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(pointer)) {
      Align alignment = kWidest;
      for (const llvm::Value* source : llvm::cast<llvm::User>(pointer).operands()) {
        if (source->getType()->isPointerTy()) alignment = std::min(alignment, of(source));
      }
      return alignment;
    }
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&pointer)) return std::min(slot->getAlign(), kWidest);
    const auto intrinsic = kernel::intrinsic_of(pointer);
    if (intrinsic == kernel::Intrinsic::Array) {
      return Align(
          signature_.parameters.at(kernel::constant_operand(llvm::cast<llvm::CallInst>(pointer), 0)).alignment);
    }
    // Arithmetic on an address as an integer can give anything.
    if (llvm::isa<llvm::IntToPtrInst>(pointer)) return Align(1);
    return intrinsic || llvm::isa<llvm::Constant>(pointer) ? kWidest : hidden_;
  }

  const llvm::DataLayout& layout_;
  const Signature& signature_;
  llvm::DenseMap<const llvm::Value*, Align> known_;
  Align hidden_ = kWidest;
};

void check_atomic(kernel::Draft& draft, llvm::Instruction& atomic, uint64_t size) {
  emit_before(atomic, [&](llvm::IRBuilderBase& builder) {
    llvm::Value* low_bits =
        builder.CreateAnd(builder.CreatePtrToInt(atomic_address(atomic), builder.getInt64Ty()), size - 1);
    emit_if(builder, builder.CreateIsNotNull(low_bits), [&] {
      const uint32_t reason = draft.add_fault_reason(
          FaultKind::Throw, "DataMisalignedException: an atomic operation needs an aligned address");
      call(builder, kernel::Intrinsic::Raise,
           {builder.getInt32(reason), builder.getInt64(0), builder.getInt64(0),
            llvm::ConstantPointerNull::get(builder.getPtrTy())});
      builder.CreateUnreachable();
    });
  });
}

}  // namespace

void mend_alignment(kernel::Draft& draft) {
  const Alignments alignments(draft.module(), draft.kernel().signature);
  for (llvm::Function& function : draft.module()) {
    for (llvm::Instruction* instruction : instructions_of<llvm::Instruction>(function)) {
      if (const llvm::Value* address = llvm::getLoadStorePointerOperand(instruction)) {
        llvm::setLoadStoreAlignment(instruction, alignments.of(address));
      } else if (auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(instruction)) {
        memory->setDestAlignment(alignments.of(memory->getRawDest()));
        if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(memory))
          copy->setSourceAlignment(alignments.of(copy->getRawSource()));
      } else if (const llvm::Value* cell = atomic_address(*instruction)) {
        const uint64_t size = function.getDataLayout().getTypeStoreSize(instruction->getOperand(1)->getType());
        if (alignments.of(cell) < size) check_atomic(draft, *instruction, size);
      }
    }
  }
}

}  // namespace cilica::translator::passes
