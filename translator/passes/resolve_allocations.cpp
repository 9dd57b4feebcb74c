#include "passes/resolve_allocations.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Support/KnownBits.h>

#include "kernel/limits.h"
#include "passes/ir_utilities.h"
#include "passes/loop_analyses.h"
#include "support/errors.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;
using kernel::RefusalCode;

constexpr uint64_t kSlotAlignment = 8;

uint64_t largest_size(const llvm::CallInst& allocation) {
  return llvm::computeKnownBits(allocation.getArgOperand(0), allocation.getDataLayout()).getMaxValue().getZExtValue();
}

llvm::DenseSet<const llvm::BasicBlock*> blocks_in_cycles(llvm::Function& function) {
  llvm::DenseSet<const llvm::BasicBlock*> blocks;
  for (auto scc = llvm::scc_begin(&function); !scc.isAtEnd(); ++scc) {
    if (scc.hasCycle()) blocks.insert_range(*scc);
  }
  return blocks;
}

/// In a loop, arrays from earlier passes may still be in use, as after `previous = current`. With one slot more than
/// there are such references, one slot is always free.
llvm::Value* free_slot(llvm::CallInst& allocation, llvm::ArrayRef<llvm::Value*> earlier) {
  const uint64_t size = largest_size(allocation);
  // A pointer just past the end still belongs to its slot.
  const uint64_t stride = earlier.empty() ? std::max<uint64_t>(size, 1) : llvm::alignTo(size + 1, kSlotAlignment);
  llvm::IRBuilder<> builder(&allocation);
  llvm::Value* slots =
      new llvm::AllocaInst(llvm::ArrayType::get(builder.getInt8Ty(), stride * (earlier.size() + 1)), 0, nullptr,
                           llvm::Align(kSlotAlignment), "", allocation.getFunction()->getEntryBlock().begin());
  llvm::Value* chosen = slots;
  for (uint64_t slot = 1; slot <= earlier.size(); ++slot) {
    llvm::Value* start = builder.CreatePtrAdd(slots, builder.getInt64(slot * stride));
    llvm::Value* end = builder.CreatePtrAdd(start, builder.getInt64(stride));
    llvm::Value* is_taken = builder.getFalse();
    for (llvm::Value* reference : earlier) {
      llvm::Value* pointer = builder.CreateFreeze(reference);
      is_taken = builder.CreateOr(
          is_taken, builder.CreateAnd(builder.CreateICmpUGE(pointer, start), builder.CreateICmpULT(pointer, end)));
    }
    chosen = builder.CreateSelect(is_taken, chosen, start);
  }
  return chosen;
}

bool resolve_local(llvm::CallInst& allocation, bool is_in_loop, const llvm::DominatorTree& dominators) {
  if (largest_size(allocation) > kernel::kMaxFrameBytes) return false;
  std::vector<llvm::Value*> earlier;
  if (is_in_loop || is_recursive(*allocation.getFunction())) {
    bool escapes = false;
    earlier = follow_pointer(allocation, [&](const llvm::Use& use) { escapes |= lets_escape(use); });
    if (escapes) return false;
    // Only a phi that comes before the allocation can carry a result of an earlier pass to it.
    std::erase_if(earlier, [&](const llvm::Value* value) {
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(value);
      return phi == nullptr || phi->getFunction() != allocation.getFunction() ||
             !dominators.dominates(phi, &allocation);
    });
  }
  allocation.replaceAllUsesWith(free_slot(allocation, earlier));
  allocation.eraseFromParent();
  return true;
}

/// How often a block can run, or 0 if that is not known or more than a frame has bytes.
uint64_t most_runs(const llvm::BasicBlock& block, LoopAnalyses& analyses, const llvm::CycleInfo& cycles) {
  // An irreducible cycle is not among the loops.
  if (cycles.getCycleDepth(&block) != analyses.loops.getLoopDepth(&block)) return 0;
  uint64_t runs = 1;
  for (const llvm::Loop* loop = analyses.loops.getLoopFor(&block); loop != nullptr; loop = loop->getParentLoop()) {
    runs *= analyses.evolution.getSmallConstantMaxTripCount(loop);
    if (runs > kernel::kMaxFrameBytes) return 0;
  }
  return runs;
}

void take_next_slot(llvm::CallInst& allocation, uint64_t stride, uint64_t count) {
  llvm::BasicBlock& entry = allocation.getFunction()->getEntryBlock();
  llvm::IRBuilder<> builder(&entry, entry.begin());
  llvm::AllocaInst* slots = builder.CreateAlloca(llvm::ArrayType::get(builder.getInt8Ty(), stride * count));
  slots->setAlignment(llvm::Align(kSlotAlignment));
  llvm::Value* used = builder.CreateAlloca(builder.getInt64Ty());
  builder.SetInsertPoint(entry.getFirstNonPHIOrDbgOrAlloca());
  builder.CreateStore(builder.getInt64(0), used);

  builder.SetInsertPoint(&allocation);
  llvm::Value* offset = builder.CreateLoad(builder.getInt64Ty(), used);
  builder.CreateStore(builder.CreateAdd(offset, builder.getInt64(stride)), used);
  allocation.replaceAllUsesWith(builder.CreatePtrAdd(slots, offset));
  allocation.eraseFromParent();
}

}  // namespace

bool resolve_kept_allocations(llvm::Function& entry, PassRunner& runner) {
  const auto allocations = [&] {
    std::vector<llvm::CallInst*> calls = kernel::calls_to(*entry.getParent(), Intrinsic::Allocate);
    std::erase_if(calls, [&](const llvm::CallInst* call) { return call->getFunction() != &entry; });
    return calls;
  };
  if (allocations().empty()) return false;
  runner.run(entry, "instsimplify,simplifycfg,loop-simplify");

  struct Plan {
    llvm::CallInst* allocation;
    uint64_t stride;
    uint64_t count;
  };
  std::vector<Plan> plans;
  {
    LoopAnalyses analyses(entry);
    llvm::CycleInfo cycles;
    cycles.compute(entry);
    for (llvm::CallInst* call : allocations()) {
      const uint64_t range =
          analyses.evolution.getUnsignedRangeMax(analyses.evolution.getSCEV(call->getArgOperand(0))).getZExtValue();
      const uint64_t size = std::min(largest_size(*call), range);
      const uint64_t count = most_runs(*call->getParent(), analyses, cycles);
      if (size > kernel::kMaxFrameBytes || count == 0) continue;
      const uint64_t stride = llvm::alignTo(std::max<uint64_t>(size, 1), kSlotAlignment);
      if (stride * count <= kernel::kMaxFrameBytes) plans.push_back({call, stride, count});
    }
  }
  for (const Plan& plan : plans) take_next_slot(*plan.allocation, plan.stride, plan.count);
  if (!plans.empty()) runner.simplify(entry);
  return !plans.empty();
}

bool AllocationResolver::resolve(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) {
    return kernel::intrinsic_of(*call) != Intrinsic::Allocate &&
           kernel::intrinsic_of(*call) != Intrinsic::AllocateShared;
  });
  if (calls.empty()) return false;

  const auto cyclic = blocks_in_cycles(function);
  const llvm::DominatorTree dominators(function);
  bool changed = false;
  for (llvm::CallInst* call : calls) {
    changed |= kernel::intrinsic_of(*call) == Intrinsic::Allocate
                   ? resolve_local(*call, cyclic.contains(call->getParent()), dominators)
                   : resolve_shared(*call);
  }
  return changed;
}

bool AllocationResolver::resolve_shared(llvm::CallInst& call) {
  const auto* size = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(0));
  if (size == nullptr || size->getZExtValue() > kernel::kMaxSharedBytes || is_recursive(*call.getFunction()))
    return false;
  const kernel::CallChain chain = draft_.kernel().sources.chain_of(call);
  llvm::Constant* fresh = nullptr;
  const bool is_one_per_line = kernel::constant_operand(call, 1) != 0 && !chain.empty();
  llvm::Constant*& memory = is_one_per_line ? shared_by_source_[{chain.front(), size->getZExtValue()}] : fresh;
  if (memory == nullptr) memory = create_shared(draft_.module(), size->getZExtValue());
  call.replaceAllUsesWith(memory);
  call.eraseFromParent();
  return true;
}

std::vector<kernel::PlacedRefusal> unresolved_allocations(kernel::Draft& draft) {
  std::vector<kernel::PlacedRefusal> refusals;
  for (const bool is_shared : {false, true}) {
    const std::string what = is_shared ? "a shared array" : "a local array";
    const uint32_t limit = is_shared ? kernel::kMaxSharedBytes : kernel::kMaxFrameBytes;
    for (const llvm::CallInst* call :
         calls_to(draft.module(), is_shared ? Intrinsic::AllocateShared : Intrinsic::Allocate)) {
      const bool is_constant = llvm::isa<llvm::ConstantInt>(call->getArgOperand(0));
      kernel::Refusal refusal{RefusalCode::StoredAllocation, "An array or a lambda"};
      if (is_recursive(*call->getFunction())) {
        refusal = {RefusalCode::InsideRecursion, is_shared ? what : "an array or a lambda that outlives the call"};
      }
      if (!is_constant && (is_shared || largest_size(*call) > limit)) refusal = {RefusalCode::VariableSize, what};
      if (is_constant && largest_size(*call) > limit) {
        refusal = {RefusalCode::Limit,
                   formatted("{0} takes {1:N} bytes, and may take {2:N}", what, largest_size(*call), limit)};
      }
      refusals.push_back({std::move(refusal), draft.kernel().sources.chain_of(*call)});
    }
  }
  return refusals;
}

}  // namespace cilica::translator::passes
