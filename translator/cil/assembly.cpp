#include "cil/assembly.h"

namespace cilica::translator::cil {

uint32_t Assembly::find_type(uint32_t enclosing, std::string_view space, std::string_view name) const {
  if (types_.empty()) {
    for (const uint32_t row : tables().rows(Table::TypeDef)) {
      types_[{enclosing_type(row), tables().string(column::kTypeNamespace, row),
              tables().string(column::kTypeName, row)}] = row;
    }
  }
  return types_.lookup({enclosing, space, name});
}

uint32_t Assembly::enclosing_type(uint32_t type_row) const {
  const metadata::Rows rows = tables().find(column::kNestedType, {Table::TypeDef, type_row});
  return rows.empty() ? 0 : tables().number(column::kEnclosingType, rows.front());
}

std::string_view Assembly::forwarded_to(std::string_view space, std::string_view name) const {
  for (const uint32_t row : tables().rows(Table::ExportedType)) {
    const Token home = tables().token(column::kExportedImplementation, row);
    if (home.table == Table::AssemblyRef && tables().string(column::kExportedName, row) == name &&
        tables().string(column::kExportedNamespace, row) == space) {
      return tables().string(column::kAssemblyRefName, home.row);
    }
  }
  return {};
}

std::string Assembly::type_name(Token type) const {
  const bool is_definition = type.table == Table::TypeDef;
  if (!type || (!is_definition && type.table != Table::TypeRef)) return {};
  std::string name(tables().string(is_definition ? column::kTypeNamespace : column::kTypeRefNamespace, type.row));
  if (!name.empty()) name += '.';
  return name.append(tables().string(is_definition ? column::kTypeName : column::kTypeRefName, type.row));
}

std::optional<Bytes> Assembly::attribute(Token owner, std::string_view name) const {
  for (const uint32_t row : tables().find(column::kAttributeOwner, owner)) {
    const Token constructor = tables().token(column::kAttributeConstructor, row);
    const Token type = constructor.table == Table::MemberRef
                           ? tables().token(column::kMemberParent, constructor.row)
                           : Token{Table::TypeDef, tables().owner(column::kTypeMethods, constructor.row)};
    constexpr uint32_t kPrologBytes = 2;
    if (type_name(type) == name) return metadata::slice_from(tables().blob(column::kAttributeValue, row), kPrologBytes);
  }
  return std::nullopt;
}

bool Assembly::is_generic(Token type_or_method) const {
  return !tables().find(column::kGenericParameterOwner, type_or_method).empty();
}

}  // namespace cilica::translator::cil
