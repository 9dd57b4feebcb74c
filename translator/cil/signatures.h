// The signature blobs of ECMA-335 II.23.2. Custom modifiers are skipped: none changes what a kernel computes.
#pragma once

#include "cil/universe.h"

namespace cilica::translator::cil {

struct MethodSignature {
  bool has_this = false;
  bool is_variadic = false;
  bool is_native = false;
  uint32_t generic_count = 0;
  const Type* result = nullptr;
  Types parameters;

  bool operator==(const MethodSignature&) const = default;
};

const Type* parse_type(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context);
const Type* parse_field_type(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context);
/// For a method's locals, and for the arguments of a generic method.
Types parse_type_list(Universe& universe, const Assembly& assembly, Bytes blob, GenericContext context);
MethodSignature parse_method_signature(Universe& universe, const Assembly& assembly, Bytes blob,
                                       GenericContext context);

}  // namespace cilica::translator::cil
