#pragma once

#include "cil/members.h"

namespace cilica::translator::cil {

/// Of the main assembly.
Method method_at(Universe& universe, uint32_t row);
/// "Namespace.Type.Method"
std::string full_name(const Method& method);
/// False for constructors, and for what a compiler has made.
bool has_source_name(const Method& method);
/// Whether it or its type takes type arguments.
bool is_generic(const Method& method);
/// "void Add(float[] a, int n)"
std::string declaration_of(Universe& universe, const Method& method);

/// The method of the main assembly that a name means. Throws `UserError` unless there is exactly one.
Method find_kernel(Universe& universe, std::string_view name);
Method find_kernel(Universe& universe, const MethodChoice& choice);

}  // namespace cilica::translator::cil
