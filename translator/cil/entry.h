#pragma once

#include "cil/translation.h"

namespace cilica::translator::cil {

/// Emits the kernel's entry, which calls `method` with the host's arguments, and all that it reaches.
void emit_kernel(Translation& translation, const Method& method);

/// The same for the body of a parallel loop, which takes one to three indices and may be a lambda.
void emit_loop_body(Translation& translation, const Method& method);

/// The same for an `Operator` that calls a delegate of the host's, of this type.
void emit_operator(Translation& translation, const Type& delegate);

}  // namespace cilica::translator::cil
