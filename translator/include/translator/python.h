#pragma once

#include <string_view>

#include "translator/kernel.h"

namespace cilica::translator {

/// Translates a Python kernel for one list of argument types. translator/python/syntax.h describes both texts. Throws
/// `UserError` or `InternalError`.
Kernel translate_python(std::string_view program, std::string_view arguments);

}  // namespace cilica::translator
