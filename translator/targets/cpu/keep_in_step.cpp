#include "targets/cpu/keep_in_step.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/prepare.h"
#include "passes/loop_analyses.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;

constexpr const char* kForPace = "cilica.for_pace";
/// A narrower block is about one vector, and the processor follows a few passes by itself.
constexpr uint32_t kFewestThreads = 64;
constexpr unsigned kFewestPasses = 4;

bool is_grid_size(const llvm::SCEV* term) {
  const auto* unknown = llvm::dyn_cast<llvm::SCEVUnknown>(term);
  return unknown != nullptr && kernel::intrinsic_of(*unknown->getValue()) == Intrinsic::Position &&
         kernel::constant_operand(*llvm::cast<llvm::CallInst>(unknown->getValue()), 0) == kernel::kGridSize;
}

bool strides_by_grid(llvm::PHINode& counter, llvm::ScalarEvolution& evolution, const Variant& variant) {
  if (!counter.getType()->isIntegerTy()) return false;
  const auto* sequence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution.getSCEV(&counter));
  if (sequence == nullptr) return false;
  const llvm::SCEV* step = sequence->getStepRecurrence(evolution);
  if (const auto* known = llvm::dyn_cast<llvm::SCEVConstant>(step))
    return known->getAPInt() == uint64_t{variant.grid[0]} * variant.block[0];
  return llvm::SCEVExprContains(step, is_grid_size);
}

bool has_barrier(const llvm::Loop& loop) {
  return llvm::any_of(calls_to(*loop.getHeader()->getModule(), Intrinsic::Yield),
                      [&](const llvm::CallInst* yield) { return loop.contains(yield); });
}

}  // namespace

void keep_in_step(llvm::Module& module, const Variant& variant) {
  llvm::Function& entry = passes::entry_of(module);
  // A thread that waits for another, as at a lock, relies on that one running to its end.
  if ((variant.block[0] != 0 && variant.block[0] < kFewestThreads) || passes::stack_slot_bytes(entry) != 0 ||
      !passes::warp_calls(entry).empty() || lanes::obstacle_in_module(module) != nullptr ||
      lanes::obstacle_in_code(entry) != nullptr) {
    return;
  }
  passes::LoopAnalyses analyses(entry);
  for (const llvm::Loop* loop : analyses.loops) {
    const unsigned most_passes = analyses.evolution.getSmallConstantMaxTripCount(loop);
    const auto strides = [&](llvm::PHINode& phi) { return strides_by_grid(phi, analyses.evolution, variant); };
    if (loop->getLoopLatch() == nullptr || (most_passes != 0 && most_passes < kFewestPasses) || has_barrier(*loop) ||
        llvm::none_of(loop->getHeader()->phis(), strides)) {
      continue;
    }
    llvm::IRBuilder<> builder(loop->getLoopLatch()->getTerminator());
    call(builder, Intrinsic::Yield, builder.getFalse())->addFnAttr(llvm::Attribute::get(module.getContext(), kForPace));
  }
}

bool is_only_for_pace(const llvm::Instruction& yield) { return llvm::cast<llvm::CallInst>(yield).hasFnAttr(kForPace); }

}  // namespace cilica::translator::targets
