#include "passes/convergence.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <set>

#include "passes/cut_at_yields.h"
#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;
using llvm::BasicBlock;
using llvm::Instruction;

/// Whether threads can get different results from the same operands.
bool differs_by_itself(const Instruction& instruction) {
  if (const std::optional<Intrinsic> intrinsic = kernel::intrinsic_of(instruction)) {
    if (intrinsic == Intrinsic::Position)
      return kernel::constant_operand(llvm::cast<llvm::CallInst>(instruction), 0) < kernel::kBlockIndex;
    return intrinsic == Intrinsic::Ballot || intrinsic == Intrinsic::Shuffle;
  }
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    return !argument_offset(*load) && !load->hasMetadata(llvm::LLVMContext::MD_invariant_load);
  return llvm::isa<llvm::AllocaInst>(instruction) || instruction.mayReadOrWriteMemory();
}

class Analysis {
 public:
  Analysis(llvm::Function& function, llvm::function_ref<bool(const Instruction&)> is_meeting)
      : order_(in_program_order(function)), is_meeting_(is_meeting) {
    llvm::df_iterator_default_set<BasicBlock*> leads_to_meeting;
    for (BasicBlock* block : order_) {
      if (llvm::any_of(*block, is_meeting))
        llvm::for_each(llvm::inverse_depth_first_ext(block, leads_to_meeting), [](BasicBlock*) {});
    }
    for (const auto& [number, block] : llvm::enumerate(order_)) {
      if (leads_to_meeting.contains(block)) numbers_[block] = number;
    }
  }

  Convergence run() {
    for (BasicBlock* block : order_) {
      for (Instruction& instruction : *block) {
        if (differs_by_itself(instruction)) mark(instruction);
      }
    }
    while (!waiting_.empty()) {
      Instruction& instruction = *waiting_.pop_back_val();
      if (instruction.isTerminator() && !rejoins(*instruction.getParent())) return Convergence::Unknown;
      for (llvm::User* user : instruction.users()) {
        if (kernel::intrinsic_of(*user) != Intrinsic::BarrierCount) mark(*llvm::cast<Instruction>(user));
      }
    }
    return some_leave_ ? Convergence::SomeLeave : Convergence::Together;
  }

 private:
  void mark(Instruction& instruction) {
    if (differing_.insert(&instruction).second) waiting_.push_back(&instruction);
  }

  /// Follows threads that part at the end of a block, until all that go on to a meeting are at one block. False if any
  /// could be at a meeting before that.
  bool rejoins(BasicBlock& start) {
    if (llvm::none_of(llvm::successors(&start), [&](BasicBlock* next) { return numbers_.contains(next); })) return true;
    std::set<size_t> ahead;
    std::set<size_t> passed;
    const auto go_on = [&](BasicBlock& from) {
      for (BasicBlock* next : llvm::successors(&from)) {
        const auto found = numbers_.find(next);
        some_leave_ |= found == numbers_.end();
        if (found != numbers_.end() && !passed.contains(found->second)) ahead.insert(found->second);
      }
    };
    go_on(start);
    while (ahead.size() > 1) {
      BasicBlock& block = *order_[*passed.insert(ahead.extract(ahead.begin())).position];
      if (llvm::any_of(block, is_meeting_)) return false;
      // Threads may run it at different times, or a different number of times.
      for (Instruction& instruction : block) {
        if (!instruction.isTerminator()) mark(instruction);
      }
      go_on(block);
    }
    for (const size_t join : passed.empty() ? std::set<size_t>() : ahead) {
      for (llvm::PHINode& phi : order_[join]->phis()) mark(phi);
    }
    return true;
  }

  std::vector<BasicBlock*> order_;
  llvm::function_ref<bool(const Instruction&)> is_meeting_;
  llvm::DenseMap<BasicBlock*, size_t> numbers_;  ///< Of the blocks from which a meeting can be reached.
  llvm::DenseSet<Instruction*> differing_;
  llvm::SmallVector<Instruction*> waiting_;
  bool some_leave_ = false;
};

}  // namespace

Convergence convergence_at(llvm::Function& function, llvm::function_ref<bool(const Instruction&)> is_meeting) {
  return Analysis(function, is_meeting).run();
}

}  // namespace cilica::translator::passes
