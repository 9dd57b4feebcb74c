// Our own kernels, which corelib/Algorithms/ holds as generic C#.
#pragma once

#include <span>
#include <string>

#include "translator/kernel.h"

namespace cilica::translator {

/// A user's function, as a kernel of any front end that sets the first element of its first array from those of the
/// next `operand_count`.
struct Operator {
  const Kernel& kernel;
  uint32_t operand_count;
};

/// `method` is "Class.Method", and the types are named as reflection does. The kernel takes the method's parameters,
/// and then each operator's further ones. Throws `UserError` or `InternalError`.
Kernel translate_library_kernel(const std::string& method, std::span<const std::string> type_arguments,
                                std::span<const Operator> operators);

}  // namespace cilica::translator
