#pragma once

#include <string_view>

namespace cilica::translator::cil {

/// What to write in place of a type that kernels lack, given its full name. Null when nothing is known.
const char* advice_instead_of(std::string_view type_name);

}  // namespace cilica::translator::cil
