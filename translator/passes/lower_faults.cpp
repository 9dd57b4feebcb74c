#include "passes/lower_faults.h"

#include "passes/ir_utilities.h"
#include "translator/fault.h"
#include "translator/signature.h"

namespace cilica::translator::passes {
namespace {

void record(llvm::IRBuilderBase& builder, llvm::Value* report, llvm::ArrayRef<llvm::PHINode*> operands) {
  const auto store = [&](size_t offset, llvm::Value* value) {
    builder.CreateStore(value, builder.CreateInBoundsPtrAdd(report, builder.getInt32(offset)));
  };
  static_assert(offsetof(Report, claimed) == 0);
  // Reading first spares millions of faulting threads an atomic update each, which on CUDA crosses the bus.
  llvm::LoadInst* seen = builder.CreateLoad(builder.getInt32Ty(), report);
  seen->setAtomic(llvm::AtomicOrdering::Monotonic);
  emit_if(builder, builder.CreateIsNull(seen), [&] {
    llvm::Value* claimed = builder.CreateAtomicRMW(llvm::AtomicRMWInst::Xchg, report, builder.getInt32(1), {},
                                                   llvm::AtomicOrdering::Monotonic);
    emit_if(builder, builder.CreateIsNull(claimed), [&] {
      store(offsetof(Report, kernel_id),
            builder.CreateLoad(builder.getInt32Ty(), kernel::argument_at(builder, offsetof(BlockHeader, kernel_id))));
      store(offsetof(Report, site), operands[0]);
      store(offsetof(Report, value), operands[1]);
      store(offsetof(Report, limit), operands[2]);
      for (unsigned axis = 0; axis < 3; ++axis) {
        store(offsetof(Report, block) + sizeof(uint32_t) * axis, kernel::position(builder, kernel::kBlockIndex + axis));
        store(offsetof(Report, thread) + sizeof(uint32_t) * axis,
              kernel::position(builder, kernel::kThreadIndex + axis));
      }
    });
  });
}

}  // namespace

void lower_faults(llvm::Function& function, llvm::function_ref<void(llvm::IRBuilderBase&)> leave) {
  std::vector<llvm::CallInst*> faults = calls_to(*function.getParent(), kernel::Intrinsic::Fault);
  std::erase_if(faults, [&](const llvm::CallInst* fault) { return fault->getFunction() != &function; });
  if (faults.empty()) return;

  llvm::BasicBlock* common = llvm::BasicBlock::Create(function.getContext(), "", &function);
  llvm::IRBuilder<> builder(common);
  llvm::SmallVector<llvm::PHINode*> operands;
  for (const llvm::Value* operand : faults.front()->args())
    operands.push_back(builder.CreatePHI(operand->getType(), faults.size()));
  record(builder, call(builder, kernel::Intrinsic::Report), operands);
  leave(builder);

  for (llvm::CallInst* fault : faults) {
    for (const auto& [phi, operand] : llvm::zip(operands, fault->args())) phi->addIncoming(operand, fault->getParent());
    llvm::IRBuilder<>(reopen_block(*fault)).CreateBr(common);
  }
}

}  // namespace cilica::translator::passes
