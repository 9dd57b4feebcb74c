#include "passes/lower_faults.h"

#include "passes/ir_utilities.h"
#include "translator/fault.h"
#include "translator/signature.h"

namespace cilica::translator::passes {
namespace {

std::string bundle_for(unsigned which) { return "index" + std::to_string(which); }

using Culprit = llvm::SmallDenseMap<unsigned, llvm::PHINode*>;

Culprit merge_blame(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::CallInst*> faults) {
  Culprit culprit;
  for (unsigned which = 0; which < kernel::kBlockSize; ++which) {
    const auto blamed = [&](const llvm::CallInst* fault) { return fault->getOperandBundle(bundle_for(which)); };
    if (llvm::none_of(faults, blamed)) continue;
    llvm::PHINode* index = culprit[which] = builder.CreatePHI(builder.getInt32Ty(), faults.size());
    for (llvm::CallInst* fault : faults) {
      llvm::IRBuilder<> here(fault);
      index->addIncoming(blamed(fault) ? blamed(fault)->Inputs[0].get() : kernel::position(here, which),
                         fault->getParent());
    }
  }
  return culprit;
}

void record(llvm::IRBuilderBase& builder, llvm::Value* report, llvm::ArrayRef<llvm::PHINode*> operands,
            const Culprit& culprit) {
  const auto position = [&](unsigned which) -> llvm::Value* {
    return culprit.contains(which) ? culprit.at(which) : kernel::position(builder, which);
  };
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
        store(offsetof(Report, block) + sizeof(uint32_t) * axis, position(kernel::kBlockIndex + axis));
        store(offsetof(Report, thread) + sizeof(uint32_t) * axis, position(kernel::kThreadIndex + axis));
      }
    });
  });
}

}  // namespace

llvm::CallInst* blame(llvm::CallInst& fault, kernel::Position which, llvm::Value* index) {
  if (fault.getOperandBundle(bundle_for(which))) return &fault;
  llvm::SmallVector<llvm::OperandBundleDef> bundles;
  fault.getOperandBundlesAsDefs(bundles);
  bundles.emplace_back(bundle_for(which), index);
  auto* blamed = llvm::cast<llvm::CallInst>(llvm::CallBase::Create(&fault, bundles, fault.getIterator()));
  fault.eraseFromParent();
  return blamed;
}

void lower_faults(llvm::Function& function, llvm::function_ref<void(llvm::IRBuilderBase&)> leave) {
  std::vector<llvm::CallInst*> faults = calls_to(*function.getParent(), kernel::Intrinsic::Fault);
  std::erase_if(faults, [&](const llvm::CallInst* fault) { return fault->getFunction() != &function; });
  if (faults.empty()) return;

  llvm::BasicBlock* common = llvm::BasicBlock::Create(function.getContext(), "", &function);
  llvm::IRBuilder<> builder(common);
  llvm::SmallVector<llvm::PHINode*> operands;
  for (const llvm::Value* operand : faults.front()->args())
    operands.push_back(builder.CreatePHI(operand->getType(), faults.size()));
  const Culprit culprit = merge_blame(builder, faults);
  record(builder, call(builder, kernel::Intrinsic::Report), operands, culprit);
  leave(builder);

  for (llvm::CallInst* fault : faults) {
    for (const auto& [phi, operand] : llvm::zip(operands, fault->args())) phi->addIncoming(operand, fault->getParent());
    llvm::IRBuilder<>(reopen_block(*fault)).CreateBr(common);
  }
}

}  // namespace cilica::translator::passes
