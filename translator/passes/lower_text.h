#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Gives a kernel that prints its last parameter, the log. Other kernels pay nothing for printing.
void add_log_parameter(kernel::Draft& draft);

/// Once fault sites have their text, nothing reads an outline.
void remove_outlines(llvm::Module& module);

}  // namespace cilica::translator::passes
