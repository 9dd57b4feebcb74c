#pragma once

#include <llvm/IR/Module.h>

#include "translator/variant.h"

namespace cilica::translator::targets {

/// Makes a block's threads take each pass of a grid-stride loop together, as they do on a GPU. A thread that ran ahead
/// alone would use one line of memory from each page.
void keep_in_step(llvm::Module& module, const Variant& variant);

/// Whether this is a `Yield` that serves speed alone, so that any of the threads may miss it.
bool is_only_for_pace(const llvm::Instruction& yield);

}  // namespace cilica::translator::targets
