#pragma once

#include "cil/value_builder.h"

namespace cilica::translator::cil {

/// Carries out a call to an extern method of corelib/System/Members.cs. Nothing, for any other method.
std::optional<Value> try_default_member(ValueBuilder& builder, const MethodReference& method,
                                        llvm::ArrayRef<Value> arguments);

/// The T of a `Nullable<T>`, or null.
const Type* nullable_underlying(const Type& type);

}  // namespace cilica::translator::cil
