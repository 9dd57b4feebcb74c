// Gives each thread of a GPU the work of several, where the kernel cannot tell. It needs a variant that knows its grid.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "translator/signature.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::passes {

/// `resident_threads` is how many the device runs at once. A kernel that has changed takes no dynamic shared memory.
Regrouping regroup(llvm::Module& module, const Signature& signature, const Variant& variant,
                   llvm::TargetMachine& machine, uint64_t resident_threads);

}  // namespace cilica::translator::passes
