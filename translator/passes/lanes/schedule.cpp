#include "passes/lanes/schedule.h"

#include <llvm/Analysis/ValueTracking.h>

#include "kernel/intrinsics.h"
#include "passes/cut_at_yields.h"

namespace cilica::translator::lanes {
namespace {

bool only_returns(const llvm::BasicBlock& block, int depth = 4) {
  const llvm::Instruction& first = *block.getFirstNonPHIIt();
  if (llvm::isa<llvm::ReturnInst>(first)) return true;
  const llvm::BasicBlock* next = block.getSingleSuccessor();
  return first.isTerminator() && next != nullptr && depth > 0 && only_returns(*next, depth - 1);
}

}  // namespace

bool only_faults(const llvm::BasicBlock& block) {
  return llvm::isa<llvm::UnreachableInst>(block.getTerminator()) && !block.isEntryBlock() &&
         llvm::all_of(block, [](const llvm::Instruction& each) {
           return each.isTerminator() || llvm::isa<llvm::PHINode>(each) ||
                  kernel::intrinsic_of(each) == kernel::Intrinsic::Fault || llvm::isSafeToSpeculativelyExecute(&each);
         });
}

Schedule::Schedule(llvm::Function& function) : dominators_(function), loops_(dominators_) {
  for (llvm::BasicBlock* block : passes::in_program_order(function)) {
    if (!block->isEntryBlock() && (only_faults(*block) || only_returns(*block))) continue;
    numbers_[block] = stops_.size();
    stops_.push_back({block, {}, {}, {}});
  }
  for (Stop& stop : stops_) {
    stop.waiting.resize(end());
    for (const llvm::BasicBlock* successor : llvm::successors(stop.block)) {
      if (!only_faults(*successor)) stop.successors.push_back(number_of(*successor));
    }
    if (stop.successors.empty()) stop.successors.push_back(end());
  }
  for (unsigned stop = 1; stop < end(); ++stop) stops_[stop].same_lanes_as = find_same_lanes(stop);
}

std::optional<unsigned> Schedule::find_same_lanes(unsigned stop) const {
  const llvm::BasicBlock* block = stops_[stop].block;
  if (loops_.isLoopHeader(block)) return std::nullopt;
  const llvm::DomTreeNode* above = dominators_.getNode(block)->getIDom();
  while (loops_.getLoopFor(above->getBlock()) != loops_.getLoopFor(block)) above = above->getIDom();
  const unsigned start = number_of(*above->getBlock());
  for (unsigned between = start; between < stop; ++between) {
    if (llvm::any_of(stops_[between].successors, [&](unsigned to) { return to > stop; })) return std::nullopt;
  }
  return start;
}

void Schedule::diverge_at(unsigned stop) {
  stops_[stop].diverges = true;
  // Lanes that have left a loop wait during its later passes too, so this goes round until nothing changes.
  for (bool changed = true; changed;) {
    changed = false;
    for (unsigned each = 0; each < end(); ++each) {
      const Stop& from = stops_[each];
      changed |= pass_on(each, {});
      for (const unsigned successor : from.successors) changed |= pass_on(each, successor);
      if (from.diverges) changed |= pass_on(each, from.successors);
    }
  }
}

bool Schedule::pass_on(unsigned stop, llvm::ArrayRef<unsigned> successors) {
  llvm::BitVector pending = stops_[stop].waiting;
  for (const unsigned successor : successors) {
    if (successor != end()) pending.set(successor);
  }
  const int first = pending.find_first();
  if (first < 0) return false;
  llvm::BitVector& waiting = stops_[first].waiting;
  const unsigned before = waiting.count();
  waiting |= pending.reset(first);
  return waiting.count() != before;
}

unsigned Schedule::next(unsigned stop, unsigned successor) const {
  const int first = stops_[stop].waiting.find_first();
  return first < 0 ? successor : std::min<unsigned>(first, successor);
}

bool Schedule::gathers_lanes(const llvm::BasicBlock& block) const {
  return llvm::any_of(llvm::predecessors(&block), [&](const llvm::BasicBlock* from) {
    return stops_[number_of(*from)].waiting.test(number_of(block));
  });
}

}  // namespace cilica::translator::lanes
