#include "passes/promote_short_lived.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

constexpr size_t kMinBlocks = 200;
constexpr unsigned kMaxUses = 32;

bool is_plain_access(const llvm::User& user, const llvm::AllocaInst& slot) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&user)) return load->isSimple();
  const auto* store = llvm::dyn_cast<llvm::StoreInst>(&user);
  return store != nullptr && store->isSimple() && store->getValueOperand() != &slot;
}

bool clears(const llvm::User& user, uint64_t bytes) {
  namespace pattern = llvm::PatternMatch;
  const auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&user);
  return fill != nullptr && pattern::match(fill->getValue(), pattern::m_Zero()) &&
         pattern::match(fill->getLength(), pattern::m_SpecificInt(bytes));
}

/// Null unless the slot is only ever loaded, stored and cleared, as one type.
llvm::Type* only_type_of(llvm::AllocaInst& slot) {
  const auto first = llvm::find_if(slot.users(), [&](const llvm::User* user) { return is_plain_access(*user, slot); });
  if (first == slot.user_end()) return nullptr;
  llvm::Type* type = llvm::getLoadStoreType(*first);
  const uint64_t bytes = slot.getDataLayout().getTypeStoreSize(type);
  const auto fits = [&](llvm::User* user) {
    return is_plain_access(*user, slot) ? llvm::getLoadStoreType(user) == type : clears(*user, bytes);
  };
  return llvm::all_of(slot.users(), fits) ? type : nullptr;
}

void promote(llvm::AllocaInst& slot, llvm::Type& type) {
  llvm::SmallVector<llvm::Instruction*> accesses;
  for (llvm::User* user : slot.users()) accesses.push_back(llvm::cast<llvm::Instruction>(user));
  for (llvm::Instruction*& access : accesses) {
    if (!llvm::isa<llvm::MemSetInst>(access)) continue;
    llvm::Instruction* store = llvm::IRBuilder<>(access).CreateStore(llvm::Constant::getNullValue(&type), &slot);
    std::exchange(access, store)->eraseFromParent();
  }
  llvm::SSAUpdater updater;
  llvm::LoadAndStorePromoter(accesses, updater).run(accesses);
  slot.eraseFromParent();
}

}  // namespace

void promote_short_lived_slots(llvm::Function& function) {
  if (function.size() < kMinBlocks) return;
  for (llvm::AllocaInst* slot : instructions_of<llvm::AllocaInst>(function)) {
    if (slot->hasNUsesOrMore(kMaxUses)) continue;
    // LLVM has a quick way for a slot that is written once.
    if (llvm::count_if(slot->users(), llvm::IsaPred<llvm::StoreInst, llvm::MemSetInst>) < 2) continue;
    if (llvm::Type* type = only_type_of(*slot)) promote(*slot, *type);
  }
}

}  // namespace cilica::translator::passes
