#pragma once

#include "cil/value_builder.h"

namespace cilica::translator::cil {

/// Emits a call to one of the bodiless methods of corelib/Intrinsics.cs. Gives nothing for any other method.
std::optional<Value> try_intrinsic(ValueBuilder& builder, const MethodReference& method,
                                   llvm::ArrayRef<Value> arguments);

}  // namespace cilica::translator::cil
