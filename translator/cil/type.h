#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cil/assembly.h"
#include "kernel/layout.h"

namespace cilica::translator::cil {

struct Type;
using Types = std::vector<const Type*>;

/// From `Bool` to `Float64`, in the order of `ValueType`.
enum class Kind : uint8_t {
  Void,
  Bool,
  Char,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64,
  NativeInt,
  NativeUInt,
  Enum,
  Pointer,
  Reference,
  Array,
  Struct,
  /// A class of our library. All are immutable, so an object is held by value, behind a word that is 0 for null.
  ValueClass,
  Delegate,
  /// The class in which a compiler keeps a lambda's captured variables. It lives on the thread's stack.
  Closure,
  /// Never constructed: an exception is the address of its message.
  Exception,
  Class,
  TypeParameter,
  MethodParameter,
  /// One that our library lacks, or whose assembly was not found.
  Missing,
};

struct FieldSlot {
  uint32_t row;
  uint32_t offset;
};

struct TypeLayout : kernel::Layout {
  std::vector<FieldSlot> fields;
  /// Its alignment as a field, where that is above the 8 bytes that any memory can be trusted to have.
  uint32_t field_alignment = 0;
};

/// There is one object for each type, so pointers to types compare.
struct Type {
  Kind kind = Kind::Missing;
  const Assembly* assembly = nullptr;  ///< With `row`, the definition, if there is one.
  uint32_t row = 0;                    ///< Or a generic parameter's number, or an array's rank.
  const Type* element = nullptr;       ///< Or an enum's underlying type.
  Types arguments;
  std::string name;              ///< "Namespace.Outer+Name`1"
  std::string missing_assembly;  ///< Empty when it is our library that lacks the type.
  uint32_t depth = 0;
  mutable std::optional<TypeLayout> layout;

  [[nodiscard]] uint32_t rank() const { return row; }
  [[nodiscard]] Kind underlying() const { return kind == Kind::Enum ? element->kind : kind; }
  [[nodiscard]] bool is_number() const { return kind >= Kind::Bool && kind <= Kind::Enum; }
  [[nodiscard]] bool is_real() const { return kind == Kind::Float32 || kind == Kind::Float64; }
  [[nodiscard]] bool is_signed() const;
  [[nodiscard]] bool is_value_type() const { return is_number() || kind == Kind::Struct; }
  /// Whether a value is handled through the address of a copy.
  [[nodiscard]] bool lives_in_memory() const { return kind >= Kind::Struct && kind <= Kind::Delegate; }
  /// Arrays too, since an aggregate that merges from two returns hides its members from every analysis.
  [[nodiscard]] bool is_returned_in_memory() const { return lives_in_memory() || kind == Kind::Array; }
};

/// As a C# programmer would write it, without namespaces.
std::string display_name(const Type& type);
/// As `Type.GetType` reads it.
std::string reflection_name(const Type& type);

}  // namespace cilica::translator::cil
