#include "cil/universe.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "cil/signatures.h"
#include "kernel/limits.h"
#include "kernel/refusal.h"
#include "metadata/loaded_image.h"
#include "metadata/read_file.h"

extern "C" const uint8_t cilica_corelib[];
extern "C" const uint32_t cilica_corelib_size;

namespace cilica::translator::cil {
namespace {

/// Only arrays, pointers and their like have none.
std::string required_name(std::string_view name) {
  if (name.empty()) malformed("a type has no name");
  return std::string(name);
}

constexpr std::array<std::string_view, static_cast<size_t>(Kind::Enum)> kPrimitiveNames{
    "Void",   "Boolean", "Char",   "SByte",  "Byte",   "Int16",  "UInt16", "Int32",
    "UInt32", "Int64",   "UInt64", "Single", "Double", "IntPtr", "UIntPtr"};

bool is_class_library(llvm::StringRef name) {
  return name == "mscorlib" || name == "netstandard" || name == "System" || name.starts_with("System.") ||
         name.starts_with("Microsoft.VisualBasic") || name == "FSharp.Core" || name == "Cilica";
}

/// The names that Roslyn's C#, Roslyn's VB and Mono's compiler give.
bool is_closure_name(llvm::StringRef name) {
  return name.starts_with("<>c") || name.starts_with("_Closure$__") || name.contains(">c__AnonStorey");
}

/// A file is read whole and at once, so that a later rebuild cannot disturb it.
std::shared_ptr<const metadata::AssemblySource> open(const AssemblyLocation& location, const ProgramOptions& options) {
  if (location.source) return location.source;
  return metadata::open_assembly_file(location.loaded_metadata != 0
                                          ? metadata::copy_loaded_image(location.loaded_metadata, options.read_memory)
                                          : metadata::read_file(location.path),
                                      location.path);
}

std::optional<AssemblyLocation> locate(std::string_view name, const ProgramOptions& options) {
  for (const AssemblyLocation& location : options.references) {
    if (!llvm::sys::path::stem(location.path).equals_insensitive(name)) continue;
    if (location.source || location.loaded_metadata != 0 || llvm::sys::fs::exists(location.path)) return location;
  }
  if (!options.looks_beside) return std::nullopt;
  for (const char* extension : {".dll", ".exe"}) {
    llvm::SmallString<256> path(llvm::sys::path::parent_path(options.main.path));
    llvm::sys::path::append(path, llvm::sys::path::filename(name) + extension);
    if (llvm::sys::fs::exists(path)) return AssemblyLocation{std::string(path)};
  }
  return std::nullopt;
}

void check_depth(const Type& type) {
  if (type.depth <= kernel::kMaxTypeDepth) return;
  throw kernel::Refusal{kernel::RefusalCode::Limit,
                        formatted("generic types nest more than {0} deep", kernel::kMaxTypeDepth)};
}

}  // namespace

std::shared_ptr<const metadata::AssemblySource> open_library() {
  return metadata::open_assembly_image({cilica_corelib, cilica_corelib_size});
}

Universe::Nesting::Nesting(Universe& universe) : depth_(universe.nesting_) {
  if (depth_ == 4 * kernel::kMaxTypeDepth) malformed("its types refer to themselves, or nest too deeply");
  ++depth_;
}

Universe::Universe(ProgramOptions options)
    : options_(std::move(options)), main_(open(options_.main, options_)), library_(open_library()) {
  if (main_.tables().row_count(Table::Assembly) == 0) malformed("it is a module with no assembly manifest");
}

const Assembly* Universe::find_assembly(std::string_view name) {
  if (name == main_.name()) return &main_;
  if (is_class_library(name)) return &library_;
  if (const auto known = references_.find(name); known != references_.end()) return known->second.get();

  std::unique_ptr<Assembly> assembly;
  if (const std::optional<AssemblyLocation> found = locate(name, options_)) {
    try {
      assembly = std::make_unique<Assembly>(open(*found, options_));
    } catch (const UserError& error) {
      throw UserError(error.kind(), formatted("it refers to '{0}', and there: {1}", found->path, error.what()));
    }
  }
  return references_.emplace(name, std::move(assembly)).first->second.get();
}

std::vector<const Assembly*> Universe::references() const {
  std::vector<const Assembly*> found;
  for (const auto& [name, assembly] : references_) {
    if (assembly) found.push_back(assembly.get());
  }
  return found;
}

const Type* Universe::primitive(Kind kind) {
  const Type*& type = primitives_.at(static_cast<size_t>(kind));
  if (type == nullptr) type = library_type("System", kPrimitiveNames.at(static_cast<size_t>(kind)));
  return type;
}

const Type* Universe::library_type(std::string_view space, std::string_view name) {
  const uint32_t row = library_.find_type(0, space, name);
  if (row == 0) internal_error(formatted("the core library lacks {0}.{1}", space, name));
  return defined_type(library_, row);
}

const Type* Universe::defined_type(const Assembly& assembly, uint32_t row) {
  const std::pair key(&assembly, row);
  if (const auto known = definitions_.find(key); known != definitions_.end()) return &known->second;
  const Nesting nesting(*this);
  return &definitions_.emplace(key, define(assembly, row)).first->second;
}

Type Universe::define(const Assembly& assembly, uint32_t row) {
  const metadata::Metadata& tables = assembly.tables();
  Type type;
  type.assembly = &assembly;
  type.row = row;
  type.name = required_name(assembly.type_name({Table::TypeDef, row}));
  const Nesting nesting(*this);
  uint32_t depth = 0;
  for (uint32_t outer = assembly.enclosing_type(row); outer != 0; outer = assembly.enclosing_type(outer)) {
    if (++depth > kernel::kMaxTypeDepth) malformed("its types are nested in themselves");
    type.name.insert(0, assembly.type_name({Table::TypeDef, outer}) + "+");
  }

  const std::string base = assembly.type_name(tables.token(column::kTypeBase, row));
  const auto* primitive_name = std::ranges::find(kPrimitiveNames, tables.string(column::kTypeName, row));
  if (&assembly == &library_ && primitive_name != kPrimitiveNames.end() && type.name.starts_with("System.")) {
    type.kind = static_cast<Kind>(primitive_name - kPrimitiveNames.begin());
  } else if (base == "System.Enum") {
    type.kind = Kind::Enum;
    for (const uint32_t field : tables.owned(column::kTypeFields, row)) {
      if ((tables.number(column::kFieldFlags, field) & flag::kMemberStatic) != 0) continue;
      type.element = parse_field_type(*this, assembly, tables.blob(column::kFieldSignature, field), {});
    }
    if (type.element == nullptr || !type.element->is_number() || type.element->kind == Kind::Enum) {
      malformed("an enum has no underlying integer");
    }
  } else if (base == "System.ValueType" && type.name != "System.Enum") {
    type.kind = Kind::Struct;
  } else {
    type.kind = base == "System.MulticastDelegate" ? Kind::Delegate : class_kind(type);
  }
  return type;
}

Kind Universe::class_kind(const Type& type) {
  const metadata::Metadata& tables = type.assembly->tables();
  if ((tables.number(column::kTypeFlags, type.row) & flag::kTypeInterface) != 0) return Kind::Class;
  const Token base = tables.token(column::kTypeBase, type.row);
  // A generic base may name this very type as its argument, and is no exception of any use to a kernel.
  const bool is_plain_base = base && base.table != Table::TypeSpec;
  if (type.name == "System.Exception" ||
      (is_plain_base && resolve_type(*type.assembly, base, {})->kind == Kind::Exception)) {
    return Kind::Exception;
  }
  if (is_closure_name(tables.string(column::kTypeName, type.row))) return Kind::Closure;
  return type.assembly == &library_ ? Kind::ValueClass : Kind::Class;
}

const Type* Universe::resolve_type(const Assembly& assembly, Token token, GenericContext context) {
  const Nesting nesting(*this);
  switch (token.table) {
    case Table::TypeDef:
      return defined_type(assembly, token.row);
    case Table::TypeSpec:
      return parse_type(*this, assembly, assembly.tables().blob(column::kTypeSpecSignature, token.row), context);
    case Table::TypeRef: {
      const Type*& known = type_references_[{&assembly, token.row}];
      if (known == nullptr) known = referenced_type(assembly, token.row);
      return known;
    }
    default:
      malformed(formatted("token {0:x8} should name a type", token.value()));
  }
}

const Type* Universe::referenced_type(const Assembly& assembly, uint32_t row) {
  const metadata::Metadata& tables = assembly.tables();
  const Token scope = tables.token(column::kTypeRefScope, row);
  const std::string_view space = tables.string(column::kTypeRefNamespace, row);
  const std::string_view name = tables.string(column::kTypeRefName, row);
  if (scope.table == Table::AssemblyRef)
    return find_type(tables.string(column::kAssemblyRefName, scope.row), space, name);
  if (scope.table != Table::TypeRef) return find_type(assembly.name(), space, name);

  return nested_type(*resolve_type(assembly, scope, {}), space, name);
}

const Type* Universe::nested_type(const Type& outer, std::string_view space, std::string_view name) {
  const uint32_t nested = outer.assembly != nullptr ? outer.assembly->find_type(outer.row, space, name) : 0;
  if (nested != 0) return defined_type(*outer.assembly, nested);
  return missing_type(formatted("{0}+{1}", outer.name, name), outer.missing_assembly);
}

const Type* Universe::find_type(std::string_view assembly_name, std::string_view space, std::string_view name) {
  const Nesting nesting(*this);
  const Assembly* assembly = find_assembly(assembly_name);
  if (assembly != nullptr) {
    if (const uint32_t row = assembly->find_type(0, space, name)) return defined_type(*assembly, row);
    if (const auto next = assembly->forwarded_to(space, name); !next.empty()) return find_type(next, space, name);
  }
  return missing_type(space.empty() ? std::string(name) : formatted("{0}.{1}", space, name),
                      assembly == &library_ ? "" : std::string(assembly_name));
}

const Type* Universe::missing_type(const std::string& name, const std::string& assembly) {
  Type& type = missing_[{name, assembly}];
  type.kind = name.ends_with("Exception") ? Kind::Exception : Kind::Missing;
  type.name = required_name(name);
  type.missing_assembly = assembly;
  return &type;
}

const Type* Universe::instantiate(const Type& definition, Types arguments) {
  std::pair key(&definition, std::move(arguments));
  if (const auto known = instances_.find(key); known != instances_.end()) return &known->second;
  if (definition.name.empty() || definition.kind < Kind::Enum)
    malformed("a type that is not generic is given arguments");
  Type instance = definition;
  instance.layout.reset();
  instance.arguments = key.second;
  for (const Type* argument : instance.arguments) instance.depth = std::max(instance.depth, argument->depth + 1);
  check_depth(instance);
  return &instances_.emplace(std::move(key), std::move(instance)).first->second;
}

const Type* Universe::derived(Kind kind, const Type* element, uint32_t number) {
  Type& type = derived_[{kind, element, number}];
  type.kind = kind;
  type.element = element;
  type.row = number;
  type.depth = element != nullptr ? element->depth + 1 : 0;
  check_depth(type);
  return &type;
}

}  // namespace cilica::translator::cil
