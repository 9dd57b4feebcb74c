// Turns the entry into a step function, `i32 (i32 region)`, which runs one thread from a yield point to the next and
// returns that one's number. Its stack slots hold all that a thread keeps in between.
//
// The target schedules a block in rounds. In each, the threads that wait at the lowest number take one step. Yields
// within a warp have the low numbers, in the order of the code, so lanes that have gone separate ways meet again, and
// a barrier is passed only when nothing else can run. A thread that then waits at another barrier is a fault; one that
// has returned counts as arrived. So no barrier is ever skipped, whatever threads return or fault.
#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::passes {

struct Regions {
  static constexpr uint32_t kStart = 1;
  static constexpr uint32_t kReturned = UINT32_MAX;

  llvm::Function* step;
  uint32_t first_barrier;
  uint32_t end;  ///< One past the last region.

  [[nodiscard]] bool has_yields() const { return end > kStart + 1; }
};

/// A reverse post-order in which the whole of a loop comes before what follows it.
std::vector<llvm::BasicBlock*> in_program_order(llvm::Function& function);

/// Passes each value through a stack slot to the uses that it does not dominate.
void keep_in_slots(llvm::Function& step);

Regions cut_at_yields(llvm::Function& entry);

}  // namespace cilica::translator::passes
