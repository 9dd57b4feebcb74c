#pragma once

#include <llvm/IR/Module.h>

#include <optional>

#include "translator/signature.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::passes {

/// For a kernel with totals: launches only the blocks that fill the device. Each does the work of many in turn, gathers
/// the totals in shared memory, and merges them once.
std::optional<Grid> merge_blocks(llvm::Module& module, const Signature& signature, const Variant& variant,
                                 uint64_t resident_threads);

}  // namespace cilica::translator::passes
