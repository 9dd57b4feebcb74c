#include "passes/lanes/prepare.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>

#include "passes/ir_utilities.h"
#include "passes/lanes/schedule.h"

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
  inline_maths(entry);
  runner.run(
      entry,
      "lower-expect,sroa,early-cse<memssa>,simplifycfg,loop-mssa(licm,loop-rotate,licm),loop(loop-unroll-full),sroa,"
      "correlated-propagation,instsimplify,early-cse<memssa>,simplifycfg,adce,lower-switch,unreachableblockelim");
  for (llvm::CallInst* fault : calls_to(*entry.getParent(), kernel::Intrinsic::Fault)) {
    if (!only_faults(*fault->getParent())) fault->getParent()->splitBasicBlock(fault);
  }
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
