#include "passes/share_stack_slots.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

/// A smaller slot may yet be split into registers, which sharing it could prevent.
constexpr uint64_t kSmallestSharedBytes = 256;

uint64_t bytes_of(const llvm::AllocaInst& slot) {
  return slot.getDataLayout().getTypeAllocSize(slot.getAllocatedType());
}

bool overwrites(const llvm::Use& use, const llvm::AllocaInst& slot) {
  const auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(use.getUser());
  if (memory == nullptr || &use != &memory->getRawDestUse() || use.get() != &slot) return false;
  const auto* length = llvm::dyn_cast<llvm::ConstantInt>(memory->getLength());
  return length != nullptr && length->getZExtValue() >= bytes_of(slot);
}

/// A slot is live where what it holds may still be read. Two conflict if one is touched while the other is live.
class SlotLiveness {
 public:
  explicit SlotLiveness(llvm::Function& function) {
    std::vector<llvm::AllocaInst*> all = instructions_of<llvm::AllocaInst>(function);
    std::ranges::stable_sort(all, std::greater(), [](const llvm::AllocaInst* slot) { return bytes_of(*slot); });
    for (llvm::AllocaInst* slot : all) {
      if (bytes_of(*slot) >= kSmallestSharedBytes) add(*slot);
    }
    conflicts_.assign(slots_.size(), llvm::BitVector(slots_.size()));
    for (bool changed = slots_.size() > 1; changed;) {
      changed = false;
      for (const llvm::BasicBlock* block : llvm::post_order(&function)) changed |= visit(*block);
    }
  }

  /// Largest first.
  [[nodiscard]] llvm::ArrayRef<llvm::AllocaInst*> slots() const { return slots_; }
  [[nodiscard]] bool conflict(size_t one, size_t other) const {
    return conflicts_[one].test(other) || conflicts_[other].test(one);
  }

 private:
  struct Touch {
    size_t slot;
    bool overwrites;
  };

  void add(llvm::AllocaInst& slot) {
    bool escapes = false;
    std::vector<const llvm::Use*> uses;
    follow_pointer(slot, [&](const llvm::Use& use) {
      escapes |= lets_escape(use) || llvm::cast<llvm::Instruction>(use.getUser())->getFunction() != slot.getFunction();
      uses.push_back(&use);
    });
    if (escapes) return;
    for (const llvm::Use* use : uses) touches_[use->getUser()].push_back({slots_.size(), overwrites(*use, slot)});
    slots_.push_back(&slot);
  }

  /// Whether more is live on entry than was known.
  bool visit(const llvm::BasicBlock& block) {
    llvm::BitVector live(slots_.size());
    for (const llvm::BasicBlock* next : llvm::successors(&block)) live |= live_in_[next];
    for (const llvm::Instruction& instruction : llvm::reverse(block)) {
      const auto found = touches_.find(&instruction);
      if (found == touches_.end()) continue;
      for (const Touch& touch : found->second) live.set(touch.slot);
      for (const Touch& touch : found->second) conflicts_[touch.slot] |= live;
      for (const Touch& touch : found->second) {
        if (touch.overwrites) live.reset(touch.slot);
      }
      for (const Touch& touch : found->second) {
        if (!touch.overwrites) live.set(touch.slot);
      }
    }
    return std::exchange(live_in_[&block], live) != live;
  }

  std::vector<llvm::AllocaInst*> slots_;
  llvm::DenseMap<const llvm::User*, llvm::SmallVector<Touch, 2>> touches_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::BitVector> live_in_;
  std::vector<llvm::BitVector> conflicts_;
};

}  // namespace

void share_stack_slots(llvm::Function& function) {
  const SlotLiveness liveness(function);
  std::vector<std::vector<size_t>> groups;
  for (size_t index = 0; index < liveness.slots().size(); ++index) {
    const auto group = std::ranges::find_if(groups, [&](const std::vector<size_t>& members) {
      return llvm::none_of(members, [&](size_t member) { return liveness.conflict(index, member); });
    });
    if (group == groups.end()) {
      groups.push_back({index});
      continue;
    }
    llvm::AllocaInst* slot = liveness.slots()[index];
    llvm::AllocaInst* largest = liveness.slots()[group->front()];
    largest->setAlignment(std::max(largest->getAlign(), slot->getAlign()));
    largest->moveBefore(function.getEntryBlock().begin());
    slot->replaceAllUsesWith(largest);
    slot->eraseFromParent();
    group->push_back(index);
  }
}

}  // namespace cilica::translator::passes
