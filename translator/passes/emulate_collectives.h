#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::passes {

/// For targets that have nothing but a plain barrier, or not even that. Rewrites barriers, their counting form and
/// warp calls as `Yield` points and exchanges through shared memory. See cut_at_yields.h for what a yield promises.
void emulate_collectives(llvm::Module& module);

}  // namespace cilica::translator::passes
