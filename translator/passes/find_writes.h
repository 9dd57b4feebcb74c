#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Marks the array parameters that the kernel may write, so that the others need not be copied back. Gives a refusal
/// for each write to a static field, since that would reach only the launch's copy of it.
std::vector<kernel::PlacedRefusal> find_writes(kernel::Draft& draft);

}  // namespace cilica::translator::passes
