#include "core/values.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

#include "error.h"

namespace cilica {
namespace {

/// Calls `visit` with a zero of the C++ type.
template <typename Visit>
void with_number_type(cilica_type type, Visit visit) {
  switch (type) {
    case CILICA_TYPE_INT8:
      return visit(int8_t{});
    case CILICA_TYPE_UINT8:
      return visit(uint8_t{});
    case CILICA_TYPE_INT16:
      return visit(int16_t{});
    case CILICA_TYPE_CHAR16:
    case CILICA_TYPE_UINT16:
      return visit(uint16_t{});
    case CILICA_TYPE_INT32:
      return visit(int32_t{});
    case CILICA_TYPE_UINT32:
      return visit(uint32_t{});
    case CILICA_TYPE_INT64:
      return visit(int64_t{});
    case CILICA_TYPE_UINT64:
      return visit(uint64_t{});
    case CILICA_TYPE_FLOAT32:
      return visit(float{});
    case CILICA_TYPE_FLOAT64:
      return visit(double{});
    default:
      throw std::logic_error("Not a number type.");
  }
}

template <typename To, typename From>
bool fits(From value) {
  if constexpr (std::is_integral_v<From> && std::is_integral_v<To>) {
    return std::in_range<To>(value);
  } else if constexpr (std::is_integral_v<To>) {
    const double end = std::ldexp(1.0, std::numeric_limits<To>::digits);
    return value == std::trunc(value) && value < end && value >= (std::is_signed_v<To> ? -end : 0);
  } else if constexpr (std::is_integral_v<From>) {
    const auto rounded = static_cast<To>(value);
    return fits<From>(rounded) && static_cast<From>(rounded) == value;
  } else {
    return true;
  }
}

}  // namespace

const char* name_of(cilica_type type) {
  static constexpr std::array kNames = {"struct", "bool",   "char16", "int8",   "uint8",   "int16",  "uint16",
                                        "int32",  "uint32", "int64",  "uint64", "float32", "float64"};
  return kNames.at(type);
}

void convert_number(cilica_type from, const void* source, cilica_type to, std::byte* destination) {
  with_number_type(from, [&](auto value) {
    std::memcpy(&value, source, sizeof value);
    with_number_type(to, [&]<typename To>(To /*zero*/) {
      if (!fits<To>(value)) reject("The {} value {} cannot be held exactly by {}.", name_of(from), value, name_of(to));
      const auto result = static_cast<To>(+value);
      std::memcpy(destination, &result, sizeof result);
    });
  });
}

}  // namespace cilica
