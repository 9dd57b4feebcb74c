#include "algorithms/elements.h"

#include <bit>

#include "core/values.h"

namespace cilica::algorithms {
namespace {

std::string repeated(const std::string& unit, uint32_t count) {
  return count == 1 ? unit : type_name("Pair", {repeated(unit, count / 2), repeated(unit, count - (count / 2))});
}

}  // namespace

std::string type_name(std::string_view name, std::initializer_list<std::string> arguments) {
  if (arguments.size() == 0) return fmt::format("Cilica.Algorithms.{}", name);
  return fmt::format("Cilica.Algorithms.{}`{}[[{}]]", name, arguments.size(), fmt::join(arguments, "],["));
}

Element Element::number(cilica_type type) {
  // A bool is 0 or 1, and a char is its code.
  static constexpr std::array kNames = {"",      "Byte",   "UInt16", "SByte",  "Byte",   "Int16", "UInt16",
                                        "Int32", "UInt32", "Int64",  "UInt64", "Single", "Double"};
  return {type, size_of(type), size_of(type), fmt::format("System.{}", kNames.at(type))};
}

Element Element::of(cilica_type type, uint32_t size, uint32_t alignment) {
  constexpr uint32_t kLargest = 1024;
  if (type != CILICA_TYPE_STRUCT) return number(type);
  if (size > kLargest) reject("An element has {} bytes, and the limit is {}. Work on indices instead.", size, kLargest);
  const auto bits = static_cast<uint32_t>(std::countr_zero(size | alignment | 8));
  const Element unit = number(static_cast<cilica_type>(CILICA_TYPE_UINT8 + (2 * bits)));
  return {type, size, unit.size, repeated(unit.name, size / unit.size)};
}

Element Element::pair(const Element& first, const Element& second) {
  return {CILICA_TYPE_STRUCT, 2 * first.size, first.alignment, type_name("Pair", {first.name, second.name})};
}

Element Element::nothing() { return {CILICA_TYPE_STRUCT, 1, 1, type_name("Nothing")}; }

std::string Element::describe() const { return is_number() ? name_of(type) : fmt::format("structs of {} bytes", size); }

bool Array::overlaps(const Array& other) const {
  if (!buffer || !other.buffer) return false;
  // OpenCL's buffers have no addresses, and never overlap.
  if (buffer != other.buffer && buffer->memory()->address() == 0) return false;
  const uint64_t start = buffer->memory()->address() + offset;
  const uint64_t other_start = other.buffer->memory()->address() + other.offset;
  return start < other_start + other.bytes() && other_start < start + bytes();
}

uint64_t Array::address_on(const Stream::Turn& turn) const {
  if (!buffer) return 0;
  buffer->make_ready(turn);
  return buffer->memory()->address() + offset;
}

Array Array::as(Element other) const {
  if (buffer && (buffer->memory()->address() + offset) % other.alignment != 0)
    reject("An array is not aligned to {} bytes, as its elements must be.", other.alignment);
  return {buffer, offset, bytes() / other.size, std::move(other)};
}

}  // namespace cilica::algorithms
