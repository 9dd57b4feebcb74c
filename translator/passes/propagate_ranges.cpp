#include "passes/propagate_ranges.h"

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {

void propagate_ranges(llvm::Function& function, PassRunner& runner) {
  const std::vector<llvm::TruncInst*> before = instructions_of<llvm::TruncInst>(function);
  const llvm::DenseSet<const llvm::Value*> own_cuts(before.begin(), before.end());
  runner.run(function, "correlated-propagation");

  // The cuts that the pass has added lose nothing.
  const auto is_added_cut = [&](const llvm::Value* value) {
    return llvm::isa<llvm::TruncInst>(value) && !own_cuts.contains(value);
  };
  for (llvm::ZExtInst* result : instructions_of<llvm::ZExtInst>(function)) {
    auto* division = llvm::dyn_cast<llvm::BinaryOperator>(result->getOperand(0));
    if (division == nullptr ||
        !llvm::is_contained({llvm::Instruction::UDiv, llvm::Instruction::URem}, division->getOpcode()) ||
        division->getType()->getIntegerBitWidth() >= 32 || llvm::none_of(division->operand_values(), is_added_cut)) {
      continue;
    }
    llvm::IRBuilder<> builder(division);
    const auto word = [&](llvm::Value* value) {
      return builder.CreateZExtOrTrunc(is_added_cut(value) ? llvm::cast<llvm::TruncInst>(value)->getOperand(0) : value,
                                       builder.getInt32Ty());
    };
    llvm::Value* left = word(division->getOperand(0));
    llvm::Value* whole = builder.CreateBinOp(division->getOpcode(), left, word(division->getOperand(1)));
    result->replaceAllUsesWith(builder.CreateZExtOrTrunc(whole, result->getType()));
  }
}

}  // namespace cilica::translator::passes
