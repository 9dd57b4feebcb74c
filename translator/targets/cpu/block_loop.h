#pragma once

#include <llvm/IR/Module.h>

#include "translator/signature.h"
#include "translator/targets.h"

namespace cilica::translator::targets {

/// Replaces the entry, which is one thread, with a `CpuCode::Entry`: loops over blocks, over the regions between
/// yields, and innermost over a block's threads. Fills in how much scratch memory `code` needs.
llvm::Function& build_block_loop(llvm::Module& module, const Signature& signature, CpuCode& code);

}  // namespace cilica::translator::targets
