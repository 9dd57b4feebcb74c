// OpenCL C 1.2 has no generic pointers. Nearly all can be traced to one address space. The rest, such as a reference
// that leads to an array in one pass and to a variable in the next, become 64-bit integers with a tag in their top two
// bits, and each access through one tests the tag.
#pragma once

#include <llvm/IR/Function.h>

#include <array>

#include "kernel/intrinsics.h"
#include "passes/pass_runner.h"

namespace cilica::translator::targets {

inline constexpr unsigned kTagShift = 62;
/// Indexed by tag. Global comes first, so that null is zero.
inline constexpr std::array<unsigned, 4> kTaggedSpaces{kernel::kGlobal, kernel::kShared, kernel::kPrivate,
                                                       kernel::kConstant};

/// Afterwards, no memory is accessed through a generic pointer.
void assign_address_spaces(llvm::Function& entry, passes::PassRunner& runner);

}  // namespace cilica::translator::targets
