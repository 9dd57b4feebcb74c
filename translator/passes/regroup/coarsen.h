#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "translator/targets.h"

namespace cilica::translator::passes {

/// Gives each thread the work of its neighbours along x, in lanes as on the CPU, and then takes the lanes apart again.
/// Their accesses merge into ones of 16 bytes, and what they all load is loaded once. Threads at an edge take their
/// neighbours one by one. The arrays must be aligned.
std::optional<Grid> coarsen(llvm::Module& module, const Grid& grid, llvm::TargetMachine& machine,
                            uint64_t resident_threads);

}  // namespace cilica::translator::passes
