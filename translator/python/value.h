// What an expression gives. Types, and whatever else is known before the launch, live here; the rest is IR.
#pragma once

#include <llvm/IR/Constants.h>

#include <array>
#include <map>

#include "python/types.h"
#include "support/errors.h"

namespace cilica::translator::python {

struct Activation;

struct Value {
  enum Kind : uint8_t {
    None,
    Ellipsis,
    Number,    ///< `type`, `range`, and one `ir` or a complex number's two. See numbers.h.
    Tuple,     ///< `items`. For a named tuple, `text` holds the names.
    Array,     ///< `dtype`, `unit`, the first element's address, and as `items` the lengths and then the strides.
    Record,    ///< `dtype` and an address.
    Text,      ///< `text`, or as `items` the parts of an f-string, each a `Field`.
    Field,     ///< One item, and how to print it as `text`.
    Slice,     ///< Three `items`.
    Class,     ///< `dtype`
    Builtin,   ///< Named by `text`. A method has its object in `items`.
    Function,  ///< `node`, and the `scope` around it if that is in the kernel.
    Iterable,  ///< A call of the builtin `text`, with `items`.
    Conflict,  ///< A variable that cannot be read, for the reason in `text`.
  };

  /// Why a variable cannot be read, on the way that a thread took.
  enum State : uint8_t { kSound, kUnassigned, kOverflowed };

  Kind kind = None;
  NumberType type{};
  bool is_dense = false;  ///< An array without gaps, in row-major order.
  bool is_copy = false;   ///< Memory whose changes nobody would see.
  uint32_t unit = 0;      ///< The bytes that a stride of one covers.
  Range range{};
  std::array<llvm::Value*, 2> ir{};
  llvm::Value* state = nullptr;  ///< A variable's `State`, or null if it is surely sound.
  const Dtype* dtype = nullptr;
  const Node* node = nullptr;
  const Activation* scope = nullptr;
  std::string text{};
  std::vector<Value> items{};

  [[nodiscard]] bool is_integral() const { return kind == Number && python::is_integral(type.type); }
  [[nodiscard]] bool is_plain_text() const { return kind == Text && items.empty(); }
  [[nodiscard]] size_t rank() const { return items.size() / 2; }
  [[nodiscard]] const Value& length(size_t axis) const { return items[axis]; }
  [[nodiscard]] const Value& stride(size_t axis) const { return items[rank() + axis]; }

  /// An integer that is known before the launch.
  [[nodiscard]] std::optional<int64_t> constant() const {
    if (!is_integral() || !llvm::isa<llvm::ConstantInt>(ir[0]) || range.low != range.high) return std::nullopt;
    return range.low;
  }
};

using Variables = std::map<std::string, Value>;

inline Value tuple_of(std::vector<Value> items) { return {.kind = Value::Tuple, .items = std::move(items)}; }
inline Value text_of(std::string text) { return {.kind = Value::Text, .text = std::move(text)}; }
inline Value class_of(const Dtype& dtype) { return {.kind = Value::Class, .dtype = &dtype}; }

/// For a message, such as "a float32" or "a 2-D array of int8".
inline std::string describe(const Value& value) {
  const auto element = [&] { return value.dtype->number ? name_of(*value.dtype->number) : "records"; };
  switch (value.kind) {
    case Value::None:
      return "None";
    case Value::Number:
      return (name_of(value.type).starts_with('i') ? "an " : "a ") + name_of(value.type);
    case Value::Tuple:
      return formatted("a tuple of {0}", value.items.size());
    case Value::Array:
      return formatted("a {0}-D array of {1}", value.rank(), element());
    case Value::Record:
      return "a record";
    case Value::Text:
      return "a string";
    case Value::Class:
      return "a type";
    case Value::Builtin:
    case Value::Function:
      return "a function";
    case Value::Iterable:
      return formatted("the result of {0}()", value.text);
    default:
      return "a slice";
  }
}

template <class... Arguments>
[[noreturn]] void reject(const char* pattern, Arguments&&... arguments) {
  throw Refused{formatted(pattern, std::forward<Arguments>(arguments)...)};
}

}  // namespace cilica::translator::python
