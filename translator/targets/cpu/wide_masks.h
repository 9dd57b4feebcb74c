#pragma once

#include <llvm/IR/Function.h>

namespace cilica::translator::targets {

/// For processors without mask registers, after the optimiser. Keeps masks in 32 bits a lane, as comparisons give them
/// and blends take them. The back end would pack each into bytes, and unpack it again at every use.
void widen_masks(llvm::Function& function, unsigned native_width);

}  // namespace cilica::translator::targets
