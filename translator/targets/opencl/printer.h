#pragma once

#include <llvm/IR/Function.h>

#include <string>

namespace cilica::translator::targets {

/// Prints the entry's module: a variable for each value, and a label for each block. None of the user's text appears in
/// it, and reals are written as their bits.
std::string print_opencl(llvm::Function& entry, uint32_t block_bytes);

}  // namespace cilica::translator::targets
