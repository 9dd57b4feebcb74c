// Arrays and their elements, as the kernels of translator/corelib/Algorithms/ see them.
#pragma once

#include <initializer_list>
#include <string>

#include "core/buffer.h"

namespace cilica::algorithms {

struct Element {
  cilica_type type = CILICA_TYPE_STRUCT;
  uint32_t size = 1;
  uint32_t alignment = 1;
  std::string name;  ///< Of its .NET type.

  static Element number(cilica_type type);
  /// A number, or a struct that travels as integers of its alignment.
  static Element of(cilica_type type, uint32_t size, uint32_t alignment);
  static Element pair(const Element& first, const Element& second);
  static Element nothing();

  [[nodiscard]] bool is_number() const { return type != CILICA_TYPE_STRUCT; }
  [[nodiscard]] bool is_real() const { return type == CILICA_TYPE_FLOAT32 || type == CILICA_TYPE_FLOAT64; }
  [[nodiscard]] bool is_like(const Element& other) const { return type == other.type && size == other.size; }
  /// For a message.
  [[nodiscard]] std::string describe() const;
};

/// The name of a type of `Cilica.Algorithms`, with any type arguments.
std::string type_name(std::string_view name, std::initializer_list<std::string> arguments = {});

struct Array {
  std::shared_ptr<Buffer> buffer;  ///< Null if it is empty.
  uint64_t offset = 0;
  uint64_t count = 0;
  Element element = Element::nothing();
  /// Kernels are usually told of just the first few elements, so that one variant serves every length.
  bool shows_length = false;

  [[nodiscard]] uint64_t bytes() const { return count * element.size; }
  [[nodiscard]] bool overlaps(const Array& other) const;
  /// For another library's work in this turn. On OpenCL it is the offset. An empty array has 0.
  [[nodiscard]] uint64_t address_on(const Stream::Turn& turn) const;
  /// The same bytes. Throws unless they are aligned for it.
  [[nodiscard]] Array as(Element other) const;
  [[nodiscard]] Array slice(uint64_t first, uint64_t length) const {
    return {buffer, offset + (first * element.size), length, element};
  }
};

}  // namespace cilica::algorithms
