// The types of `cilica_type`, and the conversion of numbers between them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "cilica.h"

namespace cilica {

/// 0 for a struct.
inline uint32_t size_of(cilica_type type) {
  static constexpr std::array<uint8_t, CILICA_TYPE_FLOAT64 + 1> kSizes = {0, 1, 2, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[type];
}

const char* name_of(cilica_type type);

inline bool is_number(cilica_type type) { return type >= CILICA_TYPE_CHAR16; }
inline bool is_integer(cilica_type type) { return is_number(type) && type < CILICA_TYPE_FLOAT32; }

/// Throws if anything would be lost, except that float64 is rounded to float32. Neither side need be aligned.
void convert_number(cilica_type from, const void* source, cilica_type to, std::byte* destination);

}  // namespace cilica
