// Inheritance among the classes of a program.
#pragma once

#include "cil/members.h"

namespace cilica::translator::cil {

bool is_interface(const Type& type);

/// The class itself, and then its bases, as far as they are the program's own.
Types ancestry_of(Universe& universe, const Type& type);

/// What a virtual call to `declared` runs on an object that is exactly a `type`. Nothing if it does not have the
/// method.
std::optional<Method> find_override(Universe& universe, const Type& type, const Method& declared);

}  // namespace cilica::translator::cil
