// Every delegate that a kernel calls was made in that kernel, so its calls can all become direct. OpenCL has no others.
#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::passes {

/// Makes direct each call whose callee is plainly one of a few functions. Whether any was found.
bool call_known_delegates(llvm::Function& function);

/// Makes each remaining call choose among all the functions of its type whose address is taken, and replaces those
/// addresses with numbers. Whether anything changed.
bool dispatch_delegates(llvm::Module& module);

}  // namespace cilica::translator::passes
