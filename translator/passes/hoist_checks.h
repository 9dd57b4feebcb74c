// Takes index checks out of loops. Where an index steps evenly, its lowest and highest values are tested once before
// the loop nest. If all pass, a copy without those checks runs; if not, the original does, and faults where it would
// have. LLVM's own range check elimination needs a constant step and indices that are known not to wrap.
#pragma once

#include "passes/pass_runner.h"

namespace cilica::translator::passes {

/// A check is any branch whose weights say that it nearly always goes one way.
void hoist_checks(llvm::Function& function, PassRunner& runner);

/// Whether a loop is the checked original that stands behind a faster copy.
inline constexpr const char* kFallbackLoop = "cilica.loop.fallback";

}  // namespace cilica::translator::passes
