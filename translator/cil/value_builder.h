#pragma once

#include "cil/opcodes.h"
#include "cil/translation.h"
#include "cil/type_layout.h"
#include "kernel/builder.h"

namespace cilica::translator::cil {

/// An entry of IL's evaluation stack.
struct Value {
  enum Form : uint8_t {
    Scalar,  ///< An i32, i64, float, double or pointer. Smaller integers are widened, as IL has it.
    Array,   ///< The aggregate of `kernel::array_type`.
    Memory,  ///< The address of a copy that nothing writes to.
    Null,
    Refused,  ///< The result of code that has been refused.
  };

  Form form = Refused;
  llvm::Value* ir = nullptr;
  const Type* type = nullptr;  ///< Absent for a scalar that an instruction computed.

  [[nodiscard]] bool is_pointer() const { return form == Scalar && ir->getType()->isPointerTy(); }
  [[nodiscard]] bool is_object() const { return form == Scalar && type != nullptr && type->kind == Kind::Class; }
  [[nodiscard]] bool is_integer() const { return form == Scalar && ir->getType()->isIntegerTy(); }
  [[nodiscard]] bool is_real() const { return form == Scalar && ir->getType()->isFloatingPointTy(); }
};

inline Value scalar(llvm::Value* ir, const Type* type = nullptr) { return {Value::Scalar, ir, type}; }

/// Marks, in its null word, a jagged array of the host's, whose elements are as `CILICA_ROLE_ROWS` describes them.
inline constexpr uint32_t kPackedRows = 2;

inline bool is_array_of_arrays(const Value& value) {
  return value.form == Value::Array && value.type->rank() == 1 && value.type->element->kind == Kind::Array &&
         value.type->element->rank() == 1;
}

/// Thrown on meeting a refused value, to skip the instruction without a second complaint.
struct AlreadyRefused {};

[[noreturn]] void invalid_il(std::string_view what);

inline llvm::Align alignment_of(const kernel::Layout& whole, const kernel::Piece& piece) {
  return llvm::commonAlignment(llvm::Align(whole.alignment), piece.offset);
}

struct Access {
  bool is_volatile = false;
  bool is_unaligned = false;
};

/// Emits the operations on IL values that involve no control flow of the source's.
class ValueBuilder : public kernel::Builder {
 public:
  ValueBuilder(Translation& translation, llvm::Function& function)
      : Builder(translation.draft(), function), translation_(translation) {}

  [[nodiscard]] Translation& translation() const { return translation_; }
  [[nodiscard]] Universe& universe() const { return translation_.universe(); }
  const TypeLayout& layout(const Type& type) { return layout_of(universe(), type); }
  llvm::IntegerType* native_int() { return getIntNTy(8 * sizeof(void*)); }

  // Moving values: value_builder.cpp.

  llvm::Value* temporary(const Type& type) { return stack_slot(layout(type)); }
  llvm::Value* zeroed_temporary(const Type& type);
  /// The value as `Translation::register_type` holds it.
  llvm::Value* to_register(Value value, const Type& type);
  Value from_register(llvm::Value* ir, const Type& type);
  Value load(llvm::Value* address, const Type& type, Access access = {});
  void store(Value value, llvm::Value* address, const Type& type, Access access = {});
  llvm::Value* to_address(Value value);
  llvm::Value* to_integer(Value value);
  llvm::Value* is_true(Value value);
  /// `exception` is a type's name and a message.
  void throw_if(llvm::Value* condition, std::string exception);
  /// For code that would take the elements of an array to be what they are in the kernel's own arrays.
  void reject_packed_rows(Value array);

  Value call(const Method& method, llvm::ArrayRef<Value> arguments);
  Value call(llvm::FunctionCallee callee, const Type& result, llvm::ArrayRef<const Type*> types,
             llvm::ArrayRef<Value> arguments);
  /// `result` is where a result in memory goes, and null for any other.
  llvm::Value* call_into(llvm::Value* result, llvm::FunctionCallee callee, llvm::ArrayRef<const Type*> types,
                         llvm::ArrayRef<Value> arguments);
  /// Calls a static method of `Cilica.Corelib.Runtime`, which spells out in C# what some instructions do.
  Value call_runtime(std::string_view name, Types type_arguments, llvm::ArrayRef<Value> arguments);
  /// The address of a string's first character.
  llvm::Value* characters(Value text);

  // Numbers: arithmetic.cpp.

  Value binary(const Opcode& opcode, Value left, Value right);
  Value unary(Op op, Value operand);
  llvm::Value* compare(Relation relation, bool is_unsigned, Value left, Value right);

  enum class Overflow : uint8_t { Wraps, Faults };
  Value convert(Value value, bool from_unsigned, Kind to, Overflow overflow);

 private:
  Value as_class(Value value, const Type& type);
  Value pointer_arithmetic(Op op, Value left, Value right);
  std::pair<llvm::Value*, llvm::Value*> unify(Value left, Value right);
  llvm::Value* compare_references(Relation relation, Value left, Value right);

  Translation& translation_;
};

}  // namespace cilica::translator::cil
