#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Gives each index of a loop body an axis of the grid. Neighbouring threads should touch neighbouring elements, and
/// users write both `m[row, column]` and `image[y * width + x]`, so x goes to the index that steps through arrays one
/// element at a time. Failing any sign, that is the last.
void map_loop_indices(kernel::Draft& draft);

}  // namespace cilica::translator::passes
