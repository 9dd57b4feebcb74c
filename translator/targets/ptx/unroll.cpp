#include "targets/ptx/unroll.h"

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include <bit>

#include "passes/hoist_checks.h"
#include "passes/loop_analyses.h"

namespace cilica::translator::targets {
namespace {

constexpr unsigned kMaxUnrolledInstructions = 160;
constexpr unsigned kMaxCopies = 8;
constexpr unsigned kMaxFunctionInstructions = 5000;

unsigned copies_for(const llvm::Loop& loop) {
  for (const llvm::Loop* outer = &loop; outer != nullptr; outer = outer->getParentLoop()) {
    if (llvm::getBooleanLoopAttribute(outer, passes::kFallbackLoop)) return 1;
  }
  if (!loop.isInnermost() || llvm::getBooleanLoopAttribute(&loop, "llvm.loop.unroll.disable")) return 1;
  unsigned size = 0;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && (call->isConvergent() || !llvm::isa<llvm::IntrinsicInst>(call))) return 1;
      size += llvm::isa<llvm::PHINode>(instruction) ? 0 : 1;
    }
  }
  return std::min(std::bit_floor(kMaxUnrolledInstructions / size), kMaxCopies);
}

}  // namespace

void unroll_short_loops(llvm::Function& function) {
  if (function.getInstructionCount() > kMaxFunctionInstructions) return;
  passes::LoopAnalyses analyses(function);
  const llvm::TargetTransformInfo costs(function.getDataLayout());
  llvm::OptimizationRemarkEmitter remarks(&function);
  for (llvm::Loop* loop : analyses.loops.getLoopsInPreorder()) {
    llvm::UnrollLoopOptions options{};
    options.Count = copies_for(*loop);
    options.Runtime = true;
    options.RuntimeUnrollMultiExit = true;
    options.SCEVExpansionBudget = 16;
    if (options.Count < 2) continue;
    llvm::UnrollLoop(loop, options, &analyses.loops, &analyses.evolution, &analyses.dominators, &analyses.assumptions,
                     &costs, &remarks, /*PreserveLCSSA=*/true);
  }
}

}  // namespace cilica::translator::targets
