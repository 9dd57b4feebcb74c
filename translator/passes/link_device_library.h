#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::passes {

/// Brings in the functions of devicelib/ that the module calls, and no others.
void link_device_library(llvm::Module& module);

}  // namespace cilica::translator::passes
