#include "cil/members.h"

namespace cilica::translator::cil {
namespace {

metadata::Rows members_of(const Type& type, metadata::Column list) {
  return type.assembly != nullptr ? type.assembly->tables().owned(list, type.row) : metadata::Rows(0, 0);
}

Bytes blob_of(const Method& method) { return method.assembly().tables().blob(column::kMethodSignature, method.row); }

/// The signature as its owner's instance sees it, with the method's own generic parameters left open.
MethodSignature closed_over_owner(Universe& universe, const MethodReference& reference) {
  return parse_method_signature(universe, *reference.assembly, reference.blob, {reference.owner->arguments, {}});
}

std::optional<Method> find_matching(Universe& universe, const Type& type, const MethodReference& reference,
                                    const MethodSignature& wanted, GenericContext context) {
  for (const uint32_t row : members_of(type, column::kTypeMethods)) {
    Method method{&type, row, {}};
    if (method.name() != reference.name) continue;
    if (parse_method_signature(universe, method.assembly(), blob_of(method), context) != wanted) continue;
    method.arguments = reference.arguments;
    return method;
  }
  return std::nullopt;
}

/// Our library writes the members of the number types once, in generic structs of the same layout.
std::optional<Method> find_shared_member(Universe& universe, const Type& type, const MethodReference& reference) {
  // Compilers box an enum to call this.
  if (type.name == "System.Object" && reference.name == "Equals") {
    return find_matching(universe, *universe.library_type("System", "Enum"), reference, reference.signature, {});
  }
  if (!type.is_number()) return std::nullopt;
  const MethodSignature wanted = closed_over_owner(universe, reference);
  for (const char* name : {type.is_real() ? "Real`1" : "Integer`1", "Number`1"}) {
    const Type& shared = *universe.instantiate(*universe.library_type("Cilica.Corelib", name), {&type});
    if (auto method = find_matching(universe, shared, reference, wanted, {shared.arguments, {}})) return method;
  }
  return std::nullopt;
}

std::string member_name(const Type& owner, std::string_view name) {
  if (name == ".ctor") return "new " + display_name(owner);
  if (name.starts_with("get_") || name.starts_with("set_")) name.remove_prefix(4);
  return formatted("{0}.{1}", display_name(owner), name);
}

}  // namespace

std::optional<Method> find_explicit_override(Universe& universe, const Type& type, const MethodReference& reference) {
  if (type.assembly == nullptr) return std::nullopt;
  const Assembly& assembly = *type.assembly;
  const metadata::Metadata& tables = assembly.tables();
  for (const uint32_t row : tables.find(column::kOverrideType, {Table::TypeDef, type.row})) {
    const MethodReference declared =
        resolve_method(universe, assembly, tables.token(column::kOverrideDeclaration, row), {type.arguments, {}});
    if (declared.owner != reference.owner || declared.name != reference.name) continue;
    if (closed_over_owner(universe, declared) != closed_over_owner(universe, reference)) continue;
    const Token body = tables.token(column::kOverrideBody, row);
    if (body.table == Table::MethodDef) return Method{&type, body.row, reference.arguments};
    MethodReference named = resolve_method(universe, assembly, body, {type.arguments, {}});
    named.arguments = reference.arguments;
    return find_definition(universe, named);
  }
  return std::nullopt;
}

std::optional<Method> find_default(Universe& universe, const Type& type, const MethodReference& reference) {
  std::optional<Method> best = find_definition(universe, reference);
  for (const Type* interface : interfaces_of(universe, type)) {
    auto candidate = find_explicit_override(universe, *interface, reference);
    if (candidate && (!best || llvm::is_contained(interfaces_of(universe, *interface), best->owner))) best = candidate;
  }
  return best && best->has_body() ? best : std::nullopt;
}

MethodReference reference_to(Universe& universe, const Method& method) {
  return {method.owner,       method.row,     method.name(), method.arguments, signature_of(universe, method),
          &method.assembly(), blob_of(method)};
}

Types interfaces_of(Universe& universe, const Type& type) {
  Types interfaces;
  if (type.assembly == nullptr) return interfaces;
  const metadata::Metadata& tables = type.assembly->tables();
  for (const uint32_t row : tables.find(column::kImplementingType, {Table::TypeDef, type.row})) {
    const Token token = tables.token(column::kImplementedInterface, row);
    interfaces.push_back(universe.resolve_type(*type.assembly, token, {type.arguments, {}}));
  }
  return interfaces;
}

Field defined_field(Universe& universe, const Type& owner, uint32_t row) {
  const metadata::Metadata& tables = owner.assembly->tables();
  return {
      &owner, row, tables.string(column::kFieldName, row),
      parse_field_type(universe, *owner.assembly, tables.blob(column::kFieldSignature, row), {owner.arguments, {}})};
}

Field resolve_field(Universe& universe, const Assembly& assembly, Token token, GenericContext context) {
  const metadata::Metadata& tables = assembly.tables();
  if (token.table == Table::Field) {
    return defined_field(universe, *universe.defined_type(assembly, tables.owner(column::kTypeFields, token.row)),
                         token.row);
  }
  if (token.table != Table::MemberRef) malformed(formatted("token {0:x8} should name a field", token.value()));

  const Type& owner = *universe.resolve_type(assembly, tables.token(column::kMemberParent, token.row), context);
  const std::string_view name = tables.string(column::kMemberName, token.row);
  for (const uint32_t row : members_of(owner, column::kTypeFields)) {
    if (owner.assembly->tables().string(column::kFieldName, row) == name) return defined_field(universe, owner, row);
  }
  const Bytes blob = tables.blob(column::kMemberSignature, token.row);
  return {&owner, 0, name, parse_field_type(universe, assembly, blob, {owner.arguments, {}})};
}

MethodReference resolve_method(Universe& universe, const Assembly& assembly, Token token, GenericContext context) {
  const metadata::Metadata& tables = assembly.tables();
  MethodReference reference;
  reference.assembly = &assembly;
  if (token.table == Table::MethodSpec) {
    reference.arguments =
        parse_type_list(universe, assembly, tables.blob(column::kMethodSpecArguments, token.row), context);
    token = tables.token(column::kMethodSpecMethod, token.row);
  }

  if (token.table == Table::MethodDef) {
    reference.name = tables.string(column::kMethodName, token.row);
    reference.blob = tables.blob(column::kMethodSignature, token.row);
    reference.owner = universe.defined_type(assembly, tables.owner(column::kTypeMethods, token.row));
    reference.row = token.row;
  } else if (token.table == Table::MemberRef) {
    reference.name = tables.string(column::kMemberName, token.row);
    reference.blob = tables.blob(column::kMemberSignature, token.row);
    Token parent = tables.token(column::kMemberParent, token.row);
    // A call site of a variadic method names the method itself as its parent.
    if (parent.table == Table::MethodDef) parent = {Table::TypeDef, tables.owner(column::kTypeMethods, parent.row)};
    reference.owner = universe.resolve_type(assembly, parent, context);
  } else {
    malformed(formatted("token {0:x8} should name a method", token.value()));
  }
  reference.signature =
      parse_method_signature(universe, assembly, reference.blob, {reference.owner->arguments, reference.arguments});
  return reference;
}

std::optional<Method> find_definition(Universe& universe, const MethodReference& reference) {
  if (reference.row != 0) return Method{reference.owner, reference.row, reference.arguments};
  // Open signatures, since M(T) and M(int) are different methods even where T is int.
  const MethodSignature wanted = parse_method_signature(universe, *reference.assembly, reference.blob, {});
  if (auto method = find_matching(universe, *reference.owner, reference, wanted, {})) return method;
  return find_shared_member(universe, *reference.owner, reference);
}

std::optional<Method> find_implementation(Universe& universe, const Type& type, const MethodReference& reference) {
  if (auto method = find_explicit_override(universe, type, reference)) return method;
  auto method = find_matching(universe, type, reference, closed_over_owner(universe, reference), {type.arguments, {}});
  if (method && (method->flags() & flag::kMemberAccessMask) == flag::kMemberPublic) return method;
  if (auto shared = find_shared_member(universe, type, reference)) return shared;
  // A default instance method would need its receiver on the heap.
  return reference.signature.has_this ? std::nullopt : find_default(universe, type, reference);
}

std::optional<Method> find_by_name(const Type& owner, std::string_view name) {
  for (const uint32_t row : members_of(owner, column::kTypeMethods)) {
    if (Method method{&owner, row, {}}; method.name() == name) return method;
  }
  return std::nullopt;
}

MethodSignature signature_of(Universe& universe, const Method& method) {
  return parse_method_signature(universe, method.assembly(), blob_of(method), method.context());
}

std::string parameter_name(const Method& method, uint32_t index) {
  const metadata::Metadata& tables = method.assembly().tables();
  for (const uint32_t row : tables.owned(column::kMethodParameters, method.row)) {
    if (tables.number(column::kParameterSequence, row) != index + 1) continue;
    return std::string(tables.string(column::kParameterName, row));
  }
  return formatted("argument{0}", index);
}

std::string display_name(const Field& field) { return formatted("{0}.{1}", display_name(*field.owner), field.name); }

std::string display_name(const Method& method) {
  // Compilers name a lambda "<Main>b__0" or "_Lambda$__0", and a local function "<Main>g__Draw|0_0".
  llvm::StringRef name(method.name());
  const size_t mark = name.rfind("__");
  if (mark == llvm::StringRef::npos || !(name.starts_with('<') || name.starts_with("_Lambda$")))
    return member_name(*method.owner, name);
  const std::string owner = display_name(*method.owner);
  const llvm::StringRef outer = llvm::StringRef(owner).split(".<").first.split("._Closure$").first;
  if (const auto [holder, local] = name.split(">g__"); !local.empty())
    return formatted("{0}.{1}", outer, local.split('|').first);
  if (name.starts_with('_')) return formatted("{0}.<lambda>", outer);
  return formatted("{0}.{1}.<lambda>", outer, name.ltrim('<').split('>').first);
}

std::string display_name(const MethodReference& reference) {
  std::string text = member_name(*reference.owner, reference.name);
  if (reference.name.starts_with("get_") && reference.signature.parameters.empty()) return text;
  text += '(';
  for (const Type* parameter : reference.signature.parameters) {
    text.append(text.ends_with('(') ? "" : ", ").append(display_name(*parameter));
  }
  return text + ')';
}

}  // namespace cilica::translator::cil
