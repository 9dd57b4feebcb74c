// Where a type keeps its fields. Structs of plain data get exactly the layout of the host's runtime.
#pragma once

#include "cil/members.h"
#include "kernel/refusal.h"

namespace cilica::translator::cil {

/// A delegate is the null word, the function, and the object that it is bound to.
inline constexpr uint32_t kDelegateFunctionOffset = 8;
inline constexpr uint32_t kDelegateTargetOffset = 16;

/// Of a variable of this type. Throws `kernel::Refusal` for a type that no kernel can hold.
const TypeLayout& layout_of(Universe& universe, const Type& type);
/// Of the object to which a variable of a closure type points.
TypeLayout closure_layout(Universe& universe, const Type& closure);
uint32_t offset_of(Universe& universe, const Field& field);
/// Of a static field whose data is in the assembly.
uint32_t data_bytes(Universe& universe, const Field& field);

/// Why `subject`, which belongs to `owner`, cannot be found.
kernel::Refusal refusal_for_missing(const Type& owner, kernel::RefusalCode code, const std::string& subject);

}  // namespace cilica::translator::cil
