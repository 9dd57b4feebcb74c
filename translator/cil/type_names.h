#pragma once

#include "cil/universe.h"

namespace cilica::translator::cil {

/// The type that an assembly-qualified name means, as `Type.AssemblyQualifiedName` writes it. Throws `UserError`.
const Type* parse_type_name(Universe& universe, std::string_view name);

}  // namespace cilica::translator::cil
