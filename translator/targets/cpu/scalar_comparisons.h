#pragma once

#include <llvm/IR/Module.h>

namespace cilica::translator::targets {

/// For ARMv7, whose vector unit takes a denormal float for zero. LLVM's loop vectoriser keeps arithmetic off that unit,
/// but not comparisons. Those that FastMath has marked may stay there.
void compare_floats_one_by_one(llvm::Module& module);

}  // namespace cilica::translator::targets
