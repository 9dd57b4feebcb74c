#include "python/types.h"

#include <algorithm>
#include <array>
#include <bit>

#include "support/errors.h"

namespace cilica::translator::python {
namespace {

struct Facts {
  std::string_view name;
  std::string_view python_name;
  char kind;
  uint32_t size;
  ValueType value_type;
};

constexpr auto kFacts = std::to_array<Facts>({
    {"bool", "bool", 'b', 1, ValueType::Bool},
    {"int8", "", 'i', 1, ValueType::Int8},
    {"uint8", "", 'u', 1, ValueType::UInt8},
    {"int16", "", 'i', 2, ValueType::Int16},
    {"uint16", "", 'u', 2, ValueType::UInt16},
    {"int32", "", 'i', 4, ValueType::Int32},
    {"uint32", "", 'u', 4, ValueType::UInt32},
    {"int64", "int", 'i', 8, ValueType::Int64},
    {"uint64", "uint", 'u', 8, ValueType::UInt64},
    {"float16", "", 'f', 2, ValueType::Struct},
    {"float32", "", 'f', 4, ValueType::Float32},
    {"float64", "float", 'f', 8, ValueType::Float64},
    {"complex64", "", 'c', 8, ValueType::Struct},
    {"complex128", "complex", 'c', 16, ValueType::Struct},
});

const Facts& facts(Type type) { return kFacts.at(static_cast<size_t>(type)); }

/// The first of this kind with this many bytes or more.
Type at_least(char kind, uint32_t size) {
  const auto* found =
      std::ranges::find_if(kFacts, [&](const Facts& each) { return each.kind == kind && each.size >= size; });
  if (found != kFacts.end()) return static_cast<Type>(found - kFacts.begin());
  return kind == 'c' ? Type::Complex128 : Type::Float64;
}

int category(Type type) { return is_complex(type) ? 3 : is_real(type) ? 2 : is_integer(type) ? 1 : 0; }

Type promote_numpy(Type left, Type right) {
  const auto [low, high] = std::minmax(left, right);
  if (low == Type::Bool || kind_of(low) == kind_of(high)) return high;
  if (is_integer(high)) return is_signed(high) ? high : at_least('i', 2 * size_of(high));
  const uint32_t real_size = std::max(size_of(part_of(high)), size_of(low) * (is_integer(low) ? 2 : 1));
  return is_complex(high) ? at_least('c', 2 * real_size) : at_least('f', real_size);
}

}  // namespace

uint32_t size_of(Type type) { return facts(type).size; }
char kind_of(Type type) { return facts(type).kind; }
ValueType value_type_of(Type type) { return facts(type).value_type; }

std::string name_of(NumberType type) {
  if (type.origin == Origin::NumPy) return std::string(facts(type.type).name);
  return is_integer(type.type) ? "int" : std::string(facts(type.type).python_name);
}

NumberType promote(NumberType left, NumberType right) {
  if (left.origin > right.origin) std::swap(left, right);
  if (right.origin == Origin::NumPy) return {promote_numpy(left.type, right.type)};
  if (left.origin != Origin::NumPy) {
    const Type type = std::max(left.type, right.type);
    return {type, right.origin == Origin::Widened && !is_integer(type) ? Origin::NumPy : right.origin};
  }
  if (right.origin == Origin::Widened && left.type <= Type::UInt16) return right;
  if (category(right.type) <= category(left.type)) return left;
  return {is_real(left.type) ? promote_numpy(left.type, Type::Complex64) : right.type};
}

NumberType inexact(NumberType type) {
  if (!is_integral(type.type)) return {type.type};
  return {promote_numpy(type.type, Type::Float16)};
}

Range range_of(Type type) {
  if (type == Type::Bool) return {0, 1};
  if (!is_integer(type) || size_of(type) == 8) return {};
  const int64_t count = int64_t{1} << (8 * size_of(type));
  return is_signed(type) ? Range{-count / 2, count / 2 - 1} : Range{0, count - 1};
}

const Dtype& Dtypes::of(NumberType type) {
  static const auto all = [] {
    std::array<Dtype, 2 * kFacts.size()> dtypes;
    for (size_t i = 0; i < dtypes.size(); ++i) {
      const auto each = static_cast<Type>(i / 2);
      dtypes[i] = {NumberType{each, static_cast<Origin>(i % 2)}, size_of(each), size_of(part_of(each)), {}};
    }
    return dtypes;
  }();
  return all.at(2 * static_cast<size_t>(type.type) + (type.origin == Origin::Python ? 1 : 0));
}

const Dtype& Dtypes::read(const Node& node) {
  if (node.kind == "dtype") {
    for (size_t i = 0; i < kFacts.size(); ++i) {
      const auto type = static_cast<Type>(i);
      if (node.text == kFacts[i].name) return of({type});
      if (!kFacts[i].python_name.empty() && node.text == "python " + std::string(kFacts[i].python_name))
        return of({type, Origin::Python});
    }
  }
  if (node.kind != "record") malformed(formatted("'{0}' is not a dtype", node.text));
  for (const auto& [known, dtype] : records_) {
    if (*known == node) return dtype;
  }

  const uint64_t size = node.number(0);
  const uint64_t alignment = node.number(1);
  if (size == 0 || size > INT32_MAX || alignment > 8 || !std::has_single_bit(alignment))
    malformed("a record has a bad size or alignment");
  Dtype record{std::nullopt, static_cast<uint32_t>(size), static_cast<uint32_t>(alignment), {}};
  for (const Node& field : node.children) {
    const Node& place = field[1];
    const Dtype& dtype = read(field[0]);
    std::vector<uint32_t> shape;
    uint64_t bytes = dtype.size;
    for (size_t axis = 1; axis < place.words().size(); ++axis) {
      shape.push_back(std::min<uint64_t>(place.number(axis), INT32_MAX));
      bytes = std::min<uint64_t>(bytes * shape.back(), UINT32_MAX);
    }
    if (place.number() > size || bytes > size - place.number()) malformed("a field lies outside its record");
    record.fields.push_back({field.text, &dtype, static_cast<uint32_t>(place.number()), std::move(shape)});
  }
  return records_.emplace_back(&node, std::move(record)).second;
}

}  // namespace cilica::translator::python
