#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// Marks tests like `if (i >= n) return;` as nearly always passing, since they fail in a grid's last blocks alone. The
/// loop over a block's threads then loses them along with its index checks, and can be vectorised without masks.
void expect_guards_to_pass(llvm::Function& entry);

}  // namespace cilica::translator::targets
