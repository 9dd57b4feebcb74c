// Arrays of any rank and strides, and the records in them.
#pragma once

#include "python/numbers.h"

namespace cilica::translator::python {

class Arrays {
 public:
  explicit Arrays(Numbers& builder) : builder_(builder) {}

  /// In row-major order, with no gaps.
  Value dense(llvm::Value* address, const Dtype& dtype, std::vector<Value> lengths);
  Value size(const Value& array);

  /// What `array[index]` names, as an array. It has rank 0 for an element.
  Value view(const Value& array, const Value& index);
  /// `array[index]`, for an index that is known to be inside the first axis.
  Value item(const Value& array, const Value& index);
  /// A field of a record, or of each record of an array, as an array.
  std::optional<Value> field(const Value& records, const Value& name_or_number);
  /// The real or imaginary parts.
  static Value parts(Numbers& builder, const Value& array, bool is_imaginary);
  Value reshape(const Value& array, const std::vector<Value>& lengths);

  /// An array of rank 0 gives its element, and any other stays as it is.
  Value read(const Value& array);
  /// `array[...] = value`
  void write(const Value& array, const Value& value);
  /// The address of an element that will be written.
  llvm::Value* address_to_write(const Value& element);

  /// Counts a negative index from the end, and faults if it is outside.
  Value checked_index(const Value& index, const Value& length);
  /// The start, length and step that a slice has on an axis.
  std::array<Value, 3> resolve_slice(const Value& slice, const Value& length);

 private:
  static Value word(llvm::Value* ir, Range range);
  llvm::Value* scaled(const Value& index, const Value& stride, bool is_inside);
  Value moved(const Value& array, llvm::Value* offset, std::vector<Value> lengths, const std::vector<Value>& strides);
  Value row(const Value& array, const Value& index);
  void write_element(const Value& element, const Value& value);
  /// Whether a copy must run from its end.
  llvm::Value* check_overlap(const Value& to, const Value& from);
  void fill(const Value& array, const Value& value, llvm::Value* goes_down);

  Numbers& builder_;
};

}  // namespace cilica::translator::python
