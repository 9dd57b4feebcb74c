#include "targets/ptx/wide_accesses.h"

#include <llvm/IR/InstIterator.h>

#include "passes/loop_analyses.h"

namespace cilica::translator::targets {
namespace {

void raise_alignments(llvm::Function& function) {
  constexpr uint32_t kWidestBits = 4;
  passes::LoopAnalyses analyses(function);
  for (llvm::Instruction& access : llvm::instructions(function)) {
    llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
    if (address == nullptr) continue;
    const uint32_t zeros = analyses.evolution.getMinTrailingZeros(analyses.evolution.getSCEV(address));
    const llvm::Align known(uint64_t{1} << std::min(zeros, kWidestBits));
    llvm::setLoadStoreAlignment(&access, std::max(known, llvm::getLoadStoreAlignment(&access)));
  }
}

}  // namespace

void merge_accesses(llvm::Function& function, passes::PassRunner& runner) {
  runner.run(function, "infer-address-spaces,separate-const-offset-from-gep,early-cse");
  raise_alignments(function);
  runner.run(function, "load-store-vectorizer");
}

}  // namespace cilica::translator::targets
