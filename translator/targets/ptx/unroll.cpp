#include "targets/ptx/unroll.h"

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include <bit>

#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/loop_analyses.h"

namespace cilica::translator::targets {
namespace {

constexpr unsigned kMaxRepeatedInstructions = 320;
constexpr unsigned kMaxWholeInstructions = 400;
constexpr unsigned kMaxInstructionsForLocalArray = 3000;
constexpr unsigned kMaxCopies = 8;
constexpr unsigned kMaxPasses = 64;
constexpr unsigned kMaxFunctionInstructions = 8000;

struct Body {
  unsigned size = 0;
  bool waits = false;
  bool indexes_local_array = false;
};

/// Empty for a loop that is not worth unrolling.
std::optional<Body> body_of(const llvm::Loop& loop) {
  for (const llvm::Loop* outer = &loop; outer != nullptr; outer = outer->getParentLoop()) {
    if (llvm::getBooleanLoopAttribute(outer, passes::kFallbackLoop)) return std::nullopt;
  }
  if (!loop.isInnermost() || llvm::getBooleanLoopAttribute(&loop, "llvm.loop.unroll.disable")) return std::nullopt;
  Body body;
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call != nullptr && !llvm::isa<llvm::IntrinsicInst>(call)) return std::nullopt;
      const llvm::Value* address = llvm::getLoadStorePointerOperand(&instruction);
      body.size += llvm::isa<llvm::PHINode>(instruction) ? 0 : 1;
      body.waits |= call != nullptr && call->isConvergent();
      body.indexes_local_array |=
          address != nullptr && passes::points_only_to(*address, llvm::IsaPred<llvm::AllocaInst>);
    }
  }
  return body;
}

/// `copies_for` is given a loop's body and its number of passes, which is 0 if unknown.
bool unroll(llvm::Function& function, bool is_whole, llvm::function_ref<unsigned(const Body&, unsigned)> copies_for) {
  passes::LoopAnalyses analyses(function);
  const llvm::TargetTransformInfo costs(function.getDataLayout());
  llvm::OptimizationRemarkEmitter remarks(&function);
  bool changed = false;
  const auto loops = analyses.loops.getLoopsInPreorder();
  for (llvm::Loop* loop : llvm::to_vector(llvm::make_filter_range(loops, std::mem_fn(&llvm::Loop::isInnermost)))) {
    const std::optional<Body> body = body_of(*loop);
    const llvm::BasicBlock* latch = loop->getLoopLatch();
    if (!body || latch == nullptr || function.getInstructionCount() > kMaxFunctionInstructions) continue;
    const unsigned count = loop->isLoopExiting(latch) ? analyses.evolution.getSmallConstantTripCount(loop, latch) : 0;
    llvm::UnrollLoopOptions options{};
    options.Count = copies_for(*body, count);
    options.Runtime = !is_whole && (count == 0 || options.Count == 0 || count % options.Count != 0);
    options.RuntimeUnrollMultiExit = true;
    options.SCEVExpansionBudget = 16;
    if (options.Count < 2) continue;
    changed |= llvm::UnrollLoop(loop, options, &analyses.loops, &analyses.evolution, &analyses.dominators,
                                &analyses.assumptions, &costs, &remarks,
                                /*PreserveLCSSA=*/true) != llvm::LoopUnrollResult::Unmodified;
  }
  return changed;
}

}  // namespace

bool unroll_whole_loops(llvm::Function& function) {
  return unroll(function, true, [](const Body& body, unsigned count) {
    const unsigned limit = body.indexes_local_array ? kMaxInstructionsForLocalArray : kMaxWholeInstructions;
    return count <= kMaxPasses && count * body.size <= limit ? count : 0;
  });
}

bool unroll_short_loops(llvm::Function& function) {
  return unroll(function, false, [](const Body& body, unsigned) {
    return body.waits ? 0 : std::min(std::bit_floor(kMaxRepeatedInstructions / body.size), kMaxCopies);
  });
}

}  // namespace cilica::translator::targets
