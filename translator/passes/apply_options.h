#pragma once

#include "kernel/draft.h"
#include "translator/options.h"

namespace cilica::translator::passes {

/// The module flag of a kernel with `fast_math`, for targets that can give up more than instructions' flags say.
inline constexpr const char* kFastMathFlag = "cilica.fast_math";

/// Writes the options into the IR, so that no later pass or cache key needs to know of them. It must come before
/// inlining, while the user's code is apart from the library's and each check has a branch of its own.
void apply_options(kernel::Draft& draft, KernelOptions options);

}  // namespace cilica::translator::passes
