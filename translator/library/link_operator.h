#pragma once

#include "kernel/draft.h"
#include "translator/library.h"

namespace cilica::translator::library {

/// The name by which a library kernel calls an operator, as `void (ptr result, ptr first, ptr second)`.
std::string operator_symbol(uint32_t number);

/// Defines that function in the draft, and adds the operator's further parameters after all others.
void link_operator(kernel::Draft& draft, uint32_t number, const Operator& given);

}  // namespace cilica::translator::library
