#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "translator/targets.h"

namespace cilica::translator::passes {

struct Coarsening {
  std::optional<Grid> grid;  ///< Empty if nothing has changed.
  unsigned width = 1;
  bool is_possible = false;  ///< With some width, whether or not that seemed to pay.
};

/// Gives each thread the work of its neighbours along x, in lanes as on the CPU, and then takes the lanes apart again.
/// Their accesses merge into ones of 16 bytes, and what they all load is loaded once. Threads at an edge take their
/// neighbours one by one. The arrays must be aligned.
/// With a `width` of 0 it chooses one that leaves at least `fewest_threads`.
Coarsening coarsen(llvm::Module& module, const Grid& grid, unsigned width, llvm::TargetMachine& machine,
                   uint64_t fewest_threads);

}  // namespace cilica::translator::passes
