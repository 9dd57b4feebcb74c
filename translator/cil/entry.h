// Where the host's arguments become IL values.
#pragma once

#include "cil/value_builder.h"

namespace cilica::translator::cil {

/// How the host passes a value of this type, if it can. The name is left empty.
std::optional<Parameter> describe_parameter(Universe& universe, const Type& type);

Value load_parameter(ValueBuilder& builder, uint32_t index, const Type& type);

/// Emits the kernel's entry, which calls `method` with the host's arguments.
void emit_entry(Translation& translation, const Method& method);

}  // namespace cilica::translator::cil
