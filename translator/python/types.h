// NumPy's types, and its rules for mixing them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "python/syntax.h"
#include "translator/signature.h"

namespace cilica::translator::python {

enum class Type : uint8_t {
  Bool,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float16,
  Float32,
  Float64,
  Complex64,
  Complex128,
};

enum class Origin : uint8_t {
  NumPy,
  Python,   ///< It takes on the type of a NumPy number that it meets, and must fit.
  Widened,  ///< From arithmetic on 8- and 16-bit integers. It takes on a type in the same way, but wraps.
};

struct NumberType {
  Type type = Type::Bool;
  Origin origin = Origin::NumPy;

  bool operator==(const NumberType&) const = default;
};

inline constexpr NumberType kBool{Type::Bool, Origin::Python};
inline constexpr NumberType kInt{Type::Int64, Origin::Python};
inline constexpr NumberType kWidened{Type::Int64, Origin::Widened};
inline constexpr NumberType kFloat{Type::Float64, Origin::Python};
inline constexpr NumberType kComplex{Type::Complex128, Origin::Python};

constexpr bool is_integer(Type type) { return type >= Type::Int8 && type <= Type::UInt64; }
constexpr bool is_integral(Type type) { return type <= Type::UInt64; }
constexpr bool is_small(Type type) { return type >= Type::Int8 && type <= Type::UInt16; }
constexpr bool is_real(Type type) { return type >= Type::Float16 && type <= Type::Float64; }
constexpr bool is_complex(Type type) { return type >= Type::Complex64; }
constexpr Type part_of(Type type) {
  return type == Type::Complex64 ? Type::Float32 : type == Type::Complex128 ? Type::Float64 : type;
}

uint32_t size_of(Type type);
/// As NumPy's `dtype.kind`.
char kind_of(Type type);
inline bool is_signed(Type type) { return kind_of(type) == 'i'; }
std::string name_of(NumberType type);
/// `Struct` where the C interface has no such number.
ValueType value_type_of(Type type);

NumberType promote(NumberType left, NumberType right);
/// The type in which NumPy's maths functions work on this one.
NumberType inexact(NumberType type);

/// The values that an integer can have. For a uint64, one that reaches below zero means any value.
struct Range {
  int64_t low = INT64_MIN;
  int64_t high = INT64_MAX;

  [[nodiscard]] bool contains(Range other) const { return low <= other.low && other.high <= high; }
  [[nodiscard]] Range with(Range other) const { return {std::min(low, other.low), std::max(high, other.high)}; }

  bool operator==(const Range&) const = default;
};

inline constexpr Range kWordRange{INT32_MIN, INT32_MAX};
inline constexpr Range kLengthRange{0, INT32_MAX};

Range range_of(Type type);

struct Dtype {
  struct Field {
    std::string name;
    const Dtype* dtype;
    uint32_t offset;
    std::vector<uint32_t> shape;
  };

  std::optional<NumberType> number;  ///< Or else it is a record.
  uint32_t size = 0;
  uint32_t alignment = 1;
  std::vector<Field> fields;
};

/// Equal dtypes have one address.
class Dtypes {
 public:
  const Dtype& read(const Node& node);
  static const Dtype& of(NumberType type);

 private:
  std::deque<std::pair<const Node*, Dtype>> records_;
};

}  // namespace cilica::translator::python
