// What every function of cilica.h does on the way in and out.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "abi/handles.h"
#include "error.h"

namespace cilica::abi {

/// Keeps the exception in flight as this thread's latest error.
cilica_status record_exception() noexcept;

template <typename Body>
cilica_status guard(Body body) noexcept {
  try {
    body();
    return CILICA_OK;
  } catch (...) {
    return record_exception();
  }
}

template <typename T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) reject("`{}` is null.", name);
  return pointer;
}

inline std::vector<std::string> to_strings(const char* const* texts, uint32_t count, const char* name) {
  std::vector<std::string> strings;
  if (texts != nullptr) strings.reserve(count);
  for (uint32_t i = 0; i < count; ++i) strings.emplace_back(not_null(not_null(texts, name)[i], name));
  return strings;
}

/// Stores what `body` returns. Nothing runs if there is nowhere to store it.
template <typename T, typename Body>
cilica_status produce(T* out, Body body) noexcept {
  return guard([&] {
    if (out == nullptr) reject("The pointer for the result is null.");
    *out = body();
  });
}

/// A caller in C can pass any number for an enum.
template <typename Enum>
Enum checked_enum(const Enum& given, Enum first, Enum last, const char* type_name) {
  int32_t value = 0;
  std::memcpy(&value, &given, sizeof value);
  if (value < static_cast<int32_t>(first) || value > static_cast<int32_t>(last)) {
    reject("{} is not a {}.", value, type_name);
  }
  return given;
}

/// The bytes that a caller built against a newer header has beyond our `T`.
template <typename Byte, typename T>
std::span<Byte> unknown_tail(T* given, const char* name) {
  constexpr uint32_t kLargestStruct = 4096;
  const uint32_t size = not_null(given, name)->struct_size;
  if (size < sizeof(T) || size > kLargestStruct) {
    reject("The struct_size of `{}` is {}. Set it to the size of the struct, {}.", name, size, sizeof(T));
  }
  return {reinterpret_cast<Byte*>(given + 1), size - sizeof(T)};
}

template <typename T>
const T& read_struct(const T* given, const char* name) {
  if (std::ranges::any_of(unknown_tail<const char>(given, name), [](char byte) { return byte != 0; })) {
    reject("`{}` sets fields that Cilica {} does not know. Update the library.", name, CILICA_VERSION);
  }
  return *given;
}

/// Stores the struct that `body` returns, and zeroes the fields that we do not know.
template <typename T, typename Body>
cilica_status produce_struct(T* out, const char* name, Body body) noexcept {
  return guard([&] {
    const std::span<char> tail = unknown_tail<char>(out, name);
    T value = body();
    value.struct_size = out->struct_size;
    *out = value;
    std::ranges::fill(tail, 0);
  });
}

}  // namespace cilica::abi
