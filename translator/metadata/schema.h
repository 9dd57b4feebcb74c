// The metadata tables of ECMA-335 II.22 and of the portable PDB format, and the columns that we read.
#pragma once

#include <compare>
#include <cstdint>

namespace cilica::translator::metadata {

enum class Table : uint8_t {
  Module = 0x00,
  TypeRef = 0x01,
  TypeDef = 0x02,
  FieldPtr = 0x03,
  Field = 0x04,
  MethodPtr = 0x05,
  MethodDef = 0x06,
  Param = 0x08,
  InterfaceImpl = 0x09,
  MemberRef = 0x0A,
  CustomAttribute = 0x0C,
  DeclSecurity = 0x0E,
  ClassLayout = 0x0F,
  FieldLayout = 0x10,
  StandAloneSig = 0x11,
  Event = 0x14,
  Property = 0x17,
  MethodImpl = 0x19,
  ModuleRef = 0x1A,
  TypeSpec = 0x1B,
  FieldRva = 0x1D,
  Assembly = 0x20,
  AssemblyRef = 0x23,
  File = 0x26,
  ExportedType = 0x27,
  ManifestResource = 0x28,
  NestedClass = 0x29,
  GenericParam = 0x2A,
  MethodSpec = 0x2B,
  GenericParamConstraint = 0x2C,
  Document = 0x30,
  MethodDebugInformation = 0x31,
  None = 0x3F,
  UserString = 0x70,  ///< Not a table: the kind of token that `ldstr` takes.
};

inline constexpr size_t kTableCount = 64;

/// A row of a table. Rows count from 1; row 0 means none.
struct Token {
  Table table = Table::None;
  uint32_t row = 0;

  static Token from(uint32_t value) { return {static_cast<Table>(value >> 24), value & 0xFFFFFF}; }
  [[nodiscard]] uint32_t value() const { return (static_cast<uint32_t>(table) << 24) | row; }
  explicit operator bool() const { return row != 0; }
  auto operator<=>(const Token&) const = default;
};

struct Column {
  Table table;
  uint8_t index;
};

namespace column {
inline constexpr Column kModuleVersionId{Table::Module, 2};
inline constexpr Column kTypeRefScope{Table::TypeRef, 0};
inline constexpr Column kTypeRefName{Table::TypeRef, 1};
inline constexpr Column kTypeRefNamespace{Table::TypeRef, 2};
inline constexpr Column kTypeFlags{Table::TypeDef, 0};
inline constexpr Column kTypeName{Table::TypeDef, 1};
inline constexpr Column kTypeNamespace{Table::TypeDef, 2};
inline constexpr Column kTypeBase{Table::TypeDef, 3};
inline constexpr Column kTypeFields{Table::TypeDef, 4};
inline constexpr Column kTypeMethods{Table::TypeDef, 5};
inline constexpr Column kFieldFlags{Table::Field, 0};
inline constexpr Column kFieldName{Table::Field, 1};
inline constexpr Column kFieldSignature{Table::Field, 2};
inline constexpr Column kMethodAddress{Table::MethodDef, 0};
inline constexpr Column kMethodFlags{Table::MethodDef, 2};
inline constexpr Column kMethodName{Table::MethodDef, 3};
inline constexpr Column kMethodSignature{Table::MethodDef, 4};
inline constexpr Column kMethodParameters{Table::MethodDef, 5};
inline constexpr Column kParameterSequence{Table::Param, 1};
inline constexpr Column kParameterName{Table::Param, 2};
inline constexpr Column kImplementingType{Table::InterfaceImpl, 0};
inline constexpr Column kImplementedInterface{Table::InterfaceImpl, 1};
inline constexpr Column kMemberParent{Table::MemberRef, 0};
inline constexpr Column kMemberName{Table::MemberRef, 1};
inline constexpr Column kMemberSignature{Table::MemberRef, 2};
inline constexpr Column kAttributeOwner{Table::CustomAttribute, 0};
inline constexpr Column kAttributeConstructor{Table::CustomAttribute, 1};
inline constexpr Column kAttributeValue{Table::CustomAttribute, 2};
inline constexpr Column kLayoutPacking{Table::ClassLayout, 0};
inline constexpr Column kLayoutSize{Table::ClassLayout, 1};
inline constexpr Column kLayoutType{Table::ClassLayout, 2};
inline constexpr Column kFieldOffset{Table::FieldLayout, 0};
inline constexpr Column kFieldOffsetField{Table::FieldLayout, 1};
inline constexpr Column kStandAloneSignature{Table::StandAloneSig, 0};
inline constexpr Column kOverrideType{Table::MethodImpl, 0};
inline constexpr Column kOverrideBody{Table::MethodImpl, 1};
inline constexpr Column kOverrideDeclaration{Table::MethodImpl, 2};
inline constexpr Column kTypeSpecSignature{Table::TypeSpec, 0};
inline constexpr Column kFieldDataAddress{Table::FieldRva, 0};
inline constexpr Column kFieldDataField{Table::FieldRva, 1};
inline constexpr Column kAssemblyName{Table::Assembly, 7};
inline constexpr Column kAssemblyRefName{Table::AssemblyRef, 6};
inline constexpr Column kExportedName{Table::ExportedType, 2};
inline constexpr Column kExportedNamespace{Table::ExportedType, 3};
inline constexpr Column kExportedImplementation{Table::ExportedType, 4};
inline constexpr Column kNestedType{Table::NestedClass, 0};
inline constexpr Column kEnclosingType{Table::NestedClass, 1};
inline constexpr Column kGenericParameterOwner{Table::GenericParam, 2};
inline constexpr Column kMethodSpecMethod{Table::MethodSpec, 0};
inline constexpr Column kMethodSpecArguments{Table::MethodSpec, 1};
inline constexpr Column kDocumentName{Table::Document, 0};
inline constexpr Column kMethodDocument{Table::MethodDebugInformation, 0};
inline constexpr Column kMethodSequencePoints{Table::MethodDebugInformation, 1};
}  // namespace column

}  // namespace cilica::translator::metadata
