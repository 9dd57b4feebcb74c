// From tokens to fields and methods.
#pragma once

#include "cil/signatures.h"

namespace cilica::translator::cil {

struct Field {
  const Type* owner = nullptr;
  uint32_t row = 0;  ///< 0 if the owner has no such field.
  std::string_view name;
  const Type* type = nullptr;

  [[nodiscard]] bool has_flag(uint32_t flag) const {
    return row != 0 && (owner->assembly->tables().number(column::kFieldFlags, row) & flag) != 0;
  }
};

/// A definition, with all its generic arguments.
struct Method {
  const Type* owner = nullptr;
  uint32_t row = 0;
  Types arguments;

  auto operator<=>(const Method&) const = default;

  [[nodiscard]] const Assembly& assembly() const { return *owner->assembly; }
  [[nodiscard]] GenericContext context() const { return {owner->arguments, arguments}; }
  [[nodiscard]] std::string_view name() const { return assembly().tables().string(column::kMethodName, row); }
  [[nodiscard]] uint32_t flags() const { return assembly().tables().number(column::kMethodFlags, row); }
  [[nodiscard]] bool has_body() const { return assembly().tables().number(column::kMethodAddress, row) != 0; }
};

/// A method as its caller names it. The method need not exist.
struct MethodReference {
  const Type* owner = nullptr;
  uint32_t row = 0;  ///< When the token is the definition's own.
  std::string_view name;
  Types arguments;
  MethodSignature signature;  ///< With every generic argument filled in.
  const Assembly* assembly = nullptr;
  Bytes blob;
};

Types interfaces_of(Universe& universe, const Type& type);
Field defined_field(Universe& universe, const Type& owner, uint32_t row);
Field resolve_field(Universe& universe, const Assembly& assembly, Token token, GenericContext context);
MethodReference resolve_method(Universe& universe, const Assembly& assembly, Token token, GenericContext context);

MethodReference reference_to(Universe& universe, const Method& method);
/// The definition that a reference names.
std::optional<Method> find_definition(Universe& universe, const MethodReference& reference);
/// What a call to a virtual or interface method runs when its receiver is exactly a `type`.
std::optional<Method> find_implementation(Universe& universe, const Type& type, const MethodReference& reference);
/// The method that `type` itself names as the one to run for `reference`.
std::optional<Method> find_explicit_override(Universe& universe, const Type& type, const MethodReference& reference);
/// The body in the most derived of its interfaces that has one.
std::optional<Method> find_default(Universe& universe, const Type& type, const MethodReference& reference);
/// For names that are not overloaded.
std::optional<Method> find_by_name(const Type& owner, std::string_view name);

MethodSignature signature_of(Universe& universe, const Method& method);
std::string parameter_name(const Method& method, uint32_t index);

std::string display_name(const Field& field);
std::string display_name(const Method& method);
/// With the parameter types, to tell overloads apart.
std::string display_name(const MethodReference& reference);

}  // namespace cilica::translator::cil
