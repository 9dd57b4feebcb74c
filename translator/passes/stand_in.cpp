#include "passes/stand_in.h"

#include "passes/ir_utilities.h"
#include "passes/lower_faults.h"

namespace cilica::translator::passes {

void stand_in(llvm::Function& function, llvm::function_ref<Indices(llvm::IRBuilderBase&)> make) {
  const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  llvm::IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  const Indices indices = make(builder);
  for (llvm::CallInst* call : calls) {
    const std::optional<kernel::Intrinsic> intrinsic = kernel::intrinsic_of(*call);
    for (const auto& [which, index] : indices) {
      if (intrinsic == kernel::Intrinsic::Fault) call = blame(*call, which, index);
      if (intrinsic == kernel::Intrinsic::Position && kernel::constant_operand(*call, 0) == which)
        call->replaceAllUsesWith(index);
    }
  }
}

}  // namespace cilica::translator::passes
