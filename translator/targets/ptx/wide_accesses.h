#pragma once

#include "passes/pass_runner.h"

namespace cilica::translator::targets {

/// Merges a thread's neighbouring loads and stores into ones of up to 16 bytes. The back end tries too, but only after
/// it has rewritten loops in a way that hides how their addresses are aligned.
void merge_accesses(llvm::Function& function, passes::PassRunner& runner);

}  // namespace cilica::translator::targets
