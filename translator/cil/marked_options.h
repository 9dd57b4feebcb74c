#pragma once

#include "cil/members.h"
#include "translator/options.h"

namespace cilica::translator::cil {

/// Adds the options whose attributes are on the kernel's method, or on a type around it. A compiler nests a lambda in
/// the type that holds its source, so this serves languages whose lambdas take no attributes.
inline KernelOptions with_marked_options(KernelOptions options, const Method& kernel) {
  const Assembly& assembly = kernel.assembly();
  const auto read = [&](Token owner) {
    options.fast_math |= assembly.attribute(owner, "Cilica.FastMathAttribute").has_value();
    options.unchecked |= assembly.attribute(owner, "Cilica.UncheckedAttribute").has_value();
  };
  read({Table::MethodDef, kernel.row});
  // A damaged file can nest a type in itself.
  uint32_t types_left = assembly.tables().row_count(Table::TypeDef);
  for (uint32_t type = kernel.owner->row; type != 0 && types_left-- != 0; type = assembly.enclosing_type(type)) {
    read({Table::TypeDef, type});
  }
  return options;
}

}  // namespace cilica::translator::cil
