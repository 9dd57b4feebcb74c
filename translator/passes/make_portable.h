#pragma once

#include "kernel/draft.h"
#include "translator/options.h"

namespace cilica::translator::passes {

/// The passes that every target needs, run once. They leave one flat function, beside any that are recursive and the
/// device library's. Throws `UserError` with all the refusals that are not in dead code.
kernel::PortableKernel make_portable(kernel::Draft& draft, KernelOptions options = {});

}  // namespace cilica::translator::passes
