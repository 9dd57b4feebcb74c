#pragma once

#include "cil/members.h"

namespace cilica::translator::cil {

/// The method of the main assembly that a name means. Throws `UserError` unless there is exactly one.
Method find_kernel(Universe& universe, std::string_view name);
Method find_kernel(Universe& universe, const MethodChoice& choice);

}  // namespace cilica::translator::cil
