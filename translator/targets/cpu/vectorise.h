// Runs neighbouring threads in the lanes of SIMD registers. LLVM's loop vectoriser cannot do this for a thread that has
// loops or faults of its own.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "kernel/intrinsics.h"
#include "translator/targets.h"

namespace cilica::translator::lanes {

struct Wishes {
  unsigned width = 0;  ///< Overrules the cost model, unless it is 0.
  kernel::Position axis = kernel::kThreadIndex;
  unsigned row_length = 0;  ///< The block's size along x, if that is known.
  std::optional<Grid> grid;
};

struct Outcome {
  unsigned width = 1;
  const char* obstacle = nullptr;  ///< Why the width is 1, to follow "because".
};

/// Rewrites the entry, after `emulate_barriers`, so that it runs the threads from the current one on along x.
/// It may have warp calls only if rows are whole warps. A vector is then one warp.
Outcome vectorise(llvm::Module& module, llvm::TargetMachine& machine, const Wishes& wishes);

}  // namespace cilica::translator::lanes
