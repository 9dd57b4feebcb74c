// A delegate's function takes the bound object first, after the address of any result in memory.
#pragma once

#include "cil/value_builder.h"

namespace cilica::translator::cil {

/// Declares a function of that shape, which is to call `method` and ignore the object that it is given.
llvm::Function* declare_bound_call(Translation& translation, const Method& method);
/// Ends that function. `target` is null for a static method.
void emit_bound_call(ValueBuilder& builder, const Method& method, llvm::Value* target);

Value make_delegate(ValueBuilder& builder, const Type& type, llvm::Value* function, llvm::Value* target);

}  // namespace cilica::translator::cil
