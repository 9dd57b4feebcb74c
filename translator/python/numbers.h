// Python's and NumPy's numbers, in IR.
//
// A bool is an i1, and a float16 is a float that has been rounded. An integer of up to 32 bits is an i32. One of 64
// bits may be an i32 too, to be extended by its sign, wherever its range allows: so indices cost what they do in C#.
#pragma once

#include "kernel/builder.h"
#include "python/value.h"

namespace cilica::translator::python {

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  FloorDivide,
  Modulo,
  Power,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
};

enum class Relation : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

class Numbers : public kernel::Builder {
 public:
  using Builder::Builder;

  // Making numbers.

  /// A constant's range is its value, whatever is given.
  static Value number(NumberType type, llvm::Value* ir, std::optional<Range> range = std::nullopt);
  static Value complex(NumberType type, llvm::Value* real, llvm::Value* imaginary);
  Value integer(int64_t value);
  Value real(double value, NumberType type = kFloat);
  Value literal(const Node& node, NumberType type);
  llvm::Type* register_type(NumberType type, Range range = {});
  /// The bits of an integer or a bool, cut or extended.
  llvm::Value* bits(const Value& value, unsigned width);
  /// 32 if all of these fit in a signed word, or else 64.
  static unsigned width_for(std::initializer_list<Range> ranges);

  // Conversions, in conversions.cpp.

  /// As `astype`: it never faults.
  Value cast(const Value& value, NumberType to);
  /// As calling the type: Python's numbers must fit.
  Value convert(const Value& value, NumberType to);
  /// As assigning to an element: NumPy's numbers must fit as well, if the type is signed.
  Value convert_to_store(const Value& value, NumberType to);
  /// As `operator.index`.
  Value index(const Value& value);
  /// Whether an integer is outside a type.
  llvm::Value* is_outside(const Value& value, Type type);
  static bool surely_fits(const Value& value, Type type);
  llvm::Value* truth(const Value& value);
  /// To and from the bits that a real or an integer has in memory.
  llvm::Value* to_memory(const Value& value);
  Value from_memory(NumberType type, llvm::Value* stored);
  llvm::Type* memory_type(Type type);
  /// The result of an operation in `type`, which for a float16 was done in float.
  Value rounded(NumberType type, llvm::Value* ir);

  // Arithmetic, in arithmetic.cpp.

  Value binary(Operator operation, const Value& left, const Value& right);
  Value negate(const Value& value);
  Value invert(const Value& value);
  Value absolute(const Value& value);
  Value compare(Relation relation, const Value& left, const Value& right);
  /// A select that folds.
  llvm::Value* choose(llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false);

  /// `exception` is "Class: message".
  void raise_if(llvm::Value* condition, std::string exception);
  llvm::MDNode* unlikely();

 private:
  Value cast_integer(const Value& value, NumberType to);
  Value cast_to_real(const Value& value, NumberType to);
  llvm::Value* narrowed(llvm::Value* wide);
  Value checked_cast(const Value& value, NumberType to);
  llvm::Value* to_half(llvm::Value* real);
  llvm::Value* from_half(llvm::Value* half);

  Value integer_result(NumberType type, llvm::Value* ir, Range range);
  Value integer_binary(Operator operation, const Value& left, const Value& right);
  Value integer_divide(bool wants_quotient, const Value& left, const Value& right);
  Value integer_shift(bool is_left, const Value& left, const Value& right);
  Value integer_power(const Value& base, const Value& exponent);
  Value real_binary(Operator operation, const Value& left, const Value& right);
  llvm::Value* real_divide(bool wants_quotient, llvm::Value* left, llvm::Value* right);
  llvm::Value* real_power(llvm::Value* base, llvm::Value* exponent);
  Value complex_binary(Operator operation, const Value& left, const Value& right);
  Value complex_power(const Value& base, const Value& exponent);
};

/// Refuses anything else.
const Value& as_number(const Value& value);

}  // namespace cilica::translator::python
