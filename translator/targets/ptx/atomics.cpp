#include "targets/ptx/atomics.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

/// The hardware flushes denormals. That cannot show when the addend is at least 2^-100: a denormal cell is lost in the
/// rounding, and no sum is denormal.
void keep_denormals(llvm::AtomicRMWInst& add) {
  llvm::IRBuilder<> builder(&add);
  llvm::Value* addend = add.getValOperand();
  llvm::Value* magnitude = builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, addend);
  llvm::Value* is_tiny = builder.CreateFCmpOLT(magnitude, llvm::ConstantFP::get(add.getType(), 0x1p-100));
  llvm::Value* is_zero = builder.CreateFCmpOEQ(addend, llvm::ConstantFP::getZero(add.getType()));
  llvm::Value* negated = builder.CreateFNeg(addend);

  // LLVM turns a subtraction into a loop of compare-and-exchange.
  auto* slow = llvm::cast<llvm::AtomicRMWInst>(passes::duplicate_if(add, is_tiny));
  slow->setOperation(llvm::AtomicRMWInst::FSub);
  slow->setOperand(1, negated);

  // Zeros are common, and need no loop: the only cell that one can change is -0.
  llvm::Instruction* of_zero = passes::duplicate_if(*slow, is_zero);
  builder.SetInsertPoint(of_zero);
  llvm::Value* pair = builder.CreateAtomicCmpXchg(add.getPointerOperand(), builder.getInt32(0x80000000),
                                                  builder.CreateBitCast(addend, builder.getInt32Ty()), add.getAlign(),
                                                  add.getOrdering(), add.getOrdering(), add.getSyncScopeID());
  of_zero->replaceAllUsesWith(builder.CreateBitCast(builder.CreateExtractValue(pair, 0), add.getType()));
  of_zero->eraseFromParent();
}

bool is_global_or_shared(const llvm::Value& object) {
  return llvm::isa<llvm::Constant>(object) || kernel::intrinsic_of(object);
}

}  // namespace

void lower_ptx_atomics(llvm::Function& function) {
  const llvm::SyncScope::ID device = function.getContext().getOrInsertSyncScopeID("device");
  for (llvm::Instruction* atomic : passes::instructions_of<llvm::Instruction>(function)) {
    llvm::Value* address = passes::atomic_address(*atomic);
    if (address == nullptr) continue;
    llvm::setAtomicSyncScopeID(atomic, device);
    if (!passes::points_only_to(*address, is_global_or_shared)) {
      llvm::Value* is_private =
          llvm::IRBuilder<>(atomic).CreateIntrinsic(llvm::Intrinsic::nvvm_isspacep_local, {address});
      passes::make_non_atomic(*passes::duplicate_if(*atomic, is_private));
    }
    auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(atomic);
    if (update != nullptr && update->getOperation() == llvm::AtomicRMWInst::FAdd && update->getType()->isFloatTy())
      keep_denormals(*update);
  }
}

}  // namespace cilica::translator::targets
