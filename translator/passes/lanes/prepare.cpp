#include "passes/lanes/prepare.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "passes/ir_utilities.h"
#include "passes/lanes/schedule.h"
#include "passes/loop_analyses.h"
#include "passes/propagate_ranges.h"

namespace cilica::translator::lanes {
namespace {

/// Vector code takes several times as long to compile.
constexpr size_t kMaxInstructions = 6000;

void inline_maths(llvm::Function& entry) {
  for (bool changed = true; changed;) {
    changed = false;
    for (llvm::CallInst* call : passes::instructions_of<llvm::CallInst>(entry)) {
      const llvm::Function* callee = passes::defined_callee(*call);
      if (callee == nullptr || callee->hasFnAttribute(llvm::Attribute::NoInline)) continue;
      passes::inline_call(*call);
      changed = true;
    }
  }
}

/// LLVM would make a loop with two ways round into two loops, and lanes would wait in one for the other.
void merge_latches(llvm::Function& entry) {
  llvm::DominatorTree dominators(entry);
  llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    llvm::SmallVector<llvm::BasicBlock*> latches;
    loop->getLoopLatches(latches);
    if (latches.size() > 1) llvm::SplitBlockPredecessors(loop->getHeader(), latches, "", &dominators, &loops);
  }
}

/// Marks the innermost loops that are worth unrolling whole, such as a filter's. Whether there were any.
bool mark_short_loops(llvm::Function& entry) {
  constexpr size_t kMaxPasses = 9;
  constexpr size_t kMaxUnrolledInstructions = 700;
  passes::LoopAnalyses analyses(entry);
  bool has_marked = false;
  for (const llvm::Loop* loop : analyses.loops.getLoopsInPreorder()) {
    const llvm::BasicBlock* latch = loop->getLoopLatch();
    if (!loop->isInnermost() || latch == nullptr || !loop->isLoopExiting(latch)) continue;
    size_t size = 0;
    bool yields = false;
    for (const llvm::BasicBlock* block : loop->blocks()) {
      size += block->size();
      yields |= llvm::any_of(
          *block, [](const llvm::Instruction& each) { return kernel::intrinsic_of(each) == kernel::Intrinsic::Yield; });
    }
    const size_t count = analyses.evolution.getSmallConstantTripCount(loop, latch);
    if (yields || count == 0 || count > kMaxPasses || count * size > kMaxUnrolledInstructions) continue;
    loop->setLoopID(passes::loop_marks(entry.getContext(), {"llvm.loop.unroll.full"}));
    has_marked = true;
  }
  return has_marked && entry.getInstructionCount() < kMaxInstructions / 4;
}

bool has_lanes(const llvm::Type& type) {
  if (type.isStructTy())
    return llvm::none_of(type.subtypes(),
                         [](const llvm::Type* member) { return !member->isSingleValueType() || member->isVectorTy(); });
  return !type.isArrayTy() && !type.isVectorTy();
}

/// A loop that reads what other threads write may be waiting for a lane of its own vector, as at a lock.
bool may_wait(const llvm::Instruction& instruction) {
  return !instruction.use_empty() && (instruction.isAtomic() || instruction.isVolatile());
}

}  // namespace

void prepare(llvm::Function& entry, passes::PassRunner& runner) {
  constexpr int kMaxUnrolledDepth = 3;
  inline_maths(entry);
  runner.run(entry, "lower-expect,sroa,early-cse<memssa>,simplifycfg");
  merge_latches(entry);
  runner.run(entry, "simplifycfg,loop-mssa(licm,loop-rotate,licm)");
  for (int depth = 0; depth < kMaxUnrolledDepth && mark_short_loops(entry); ++depth)
    runner.run(entry, "loop(loop-unroll-full),sroa,instsimplify,early-cse,simplifycfg,loop-simplify");
  propagate_ranges(entry, runner);
  runner.run(entry, "instsimplify,early-cse<memssa>,simplifycfg,adce,lower-switch,unreachableblockelim");
}

llvm::Function& isolate_faults(llvm::Function& entry) {
  for (llvm::CallInst* call : passes::instructions_of<llvm::CallInst>(entry)) {
    if (kernel::intrinsic_of(*call) == kernel::Intrinsic::Fault && !only_faults(*call->getParent()))
      call->getParent()->splitBasicBlock(call);
  }
  return entry;
}

llvm::Function& simplify_loops(llvm::Function& entry) {
  merge_latches(entry);
  passes::PassRunner().run(entry, "unreachableblockelim,loop-simplify,lcssa");
  return entry;
}

const char* obstacle_in_module(llvm::Module& module) {
  if (llvm::any_of(module, passes::is_recursive)) return "it is recursive";
  return passes::entry_of(module).getInstructionCount() > kMaxInstructions ? "it is too long" : nullptr;
}

const char* obstacle_in_code(llvm::Function& entry) {
  if (entry.getInstructionCount() > 2 * kMaxInstructions) return "it is too long";
  const llvm::DominatorTree dominators(entry);
  const llvm::LoopInfo loops(dominators);
  llvm::ReversePostOrderTraversal<llvm::Function*> order(&entry);
  if (llvm::containsIrreducibleCFG<const llvm::BasicBlock*>(order, loops)) return "it jumps into the middle of a loop";
  for (const llvm::Instruction& instruction : llvm::instructions(entry)) {
    if (may_wait(instruction) && loops.getLoopFor(instruction.getParent()) != nullptr)
      return "a loop uses the result of an atomic or volatile access, and so may wait for another thread";
    const auto is_plain = [](const llvm::Value* value) { return has_lanes(*value->getType()); };
    if (!is_plain(&instruction) || !llvm::all_of(instruction.operand_values(), is_plain))
      return "it has a value that fits in no lane";
  }
  return nullptr;
}

}  // namespace cilica::translator::lanes
