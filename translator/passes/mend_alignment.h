#pragma once

#include "kernel/draft.h"

namespace cilica::translator::passes {

/// Gives each memory access the alignment that its address is known to have. A front end assumes natural alignment,
/// but a reference may lead into a packed struct or a cast array, and a misaligned access ruins a CUDA context. An
/// atomic update that may be misaligned gets a check.
void mend_alignment(kernel::Draft& draft);

}  // namespace cilica::translator::passes
