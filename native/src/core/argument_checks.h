// What launches and host calls both check of a `cilica_argument`. A message calls the argument "it".
#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "core/values.h"
#include "error.h"

namespace cilica {

/// A caller in C can store any number in an enum, which C++ may assume never happens.
inline void check_well_formed(const cilica_argument& given) {
  uint32_t type = 0;
  std::memcpy(&type, &given.type, sizeof type);
  if (type > CILICA_TYPE_FLOAT64) reject("Its type, {}, is not a cilica_type.", type);
  if (given.rank > 3) reject("Its rank is {}, and the highest is 3.", given.rank);
  if (given.type == CILICA_TYPE_STRUCT && given.size == 0) reject("It is a struct, so it needs a size.");
  if (given.rank == 0 && given.data == nullptr) reject("It is a value, but its data is null.");
}

inline uint32_t size_of(const cilica_argument& given) {
  return given.type == CILICA_TYPE_STRUCT ? given.size : cilica::size_of(given.type);
}

inline std::string describe(cilica_type type, uint32_t size, uint32_t rank) {
  const std::string element = type == CILICA_TYPE_STRUCT ? fmt::format("struct of {} bytes", size) : name_of(type);
  return rank == 0 ? fmt::format("a value of type {}", element) : fmt::format("a rank {} array of {}", rank, element);
}

[[noreturn]] inline void reject_mismatch(const cilica_argument& given, std::string_view wanted) {
  reject("It must be {}, but is {}.", wanted, describe(given.type, given.size, given.rank));
}

inline uint64_t count_elements(const cilica_argument& given, uint64_t limit) {
  const std::array all = {given.length0, given.length1, given.length2};
  const std::span lengths(all.data(), given.rank);
  uint64_t count = std::ranges::find(lengths, 0) == lengths.end() ? 1 : 0;
  for (const uint64_t length : lengths) {
    if (length > limit || __builtin_mul_overflow(count, length, &count) || count > limit) {
      reject("It has {} elements, and the limit is {}. Split the array.", fmt::join(lengths, " x "), limit);
    }
  }
  return count;
}

}  // namespace cilica
