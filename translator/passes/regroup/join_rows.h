#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "translator/targets.h"

namespace cilica::translator::passes {

/// For a kernel in which the threads of one column read the same cells in a loop, as in a matrix product: gives each
/// thread the work of `rows` of them, so that it makes those reads once. Gives the new grid, or changes nothing.
std::optional<Grid> join_rows(llvm::Module& module, const Grid& grid, unsigned rows, llvm::TargetMachine& machine);

}  // namespace cilica::translator::passes
