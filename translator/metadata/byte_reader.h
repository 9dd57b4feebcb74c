#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "support/errors.h"

namespace cilica::translator::metadata {

using Bytes = std::span<const uint8_t>;

inline Bytes slice(Bytes bytes, uint64_t offset, uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) malformed("its data ends early");
  return bytes.subspan(offset, size);
}

inline Bytes slice_from(Bytes bytes, uint64_t offset) {
  return slice(bytes, offset, bytes.size() - std::min<uint64_t>(offset, bytes.size()));
}

/// Reads little-endian values, and never past the end.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes, uint64_t position = 0) : bytes_(bytes) { skip(position); }

  [[nodiscard]] bool at_end() const { return position_ == bytes_.size(); }
  [[nodiscard]] size_t position() const { return position_; }
  [[nodiscard]] size_t remaining() const { return bytes_.size() - position_; }
  [[nodiscard]] uint8_t peek() const { return slice(bytes_, position_, 1)[0]; }

  Bytes take(uint64_t size) {
    const Bytes taken = slice(bytes_, position_, size);
    position_ += taken.size();
    return taken;
  }

  void skip(uint64_t size) { take(size); }
  void align(size_t alignment) { skip((alignment - position_ % alignment) % alignment); }

  template <class T>
  T read() {
    T value;
    std::memcpy(&value, take(sizeof(T)).data(), sizeof(T));
    return value;
  }

  uint8_t u8() { return read<uint8_t>(); }
  uint16_t u16() { return read<uint16_t>(); }
  uint32_t u32() { return read<uint32_t>(); }

  /// ECMA-335 II.23.2.
  uint32_t compressed() {
    const uint32_t first = u8();
    if (first < 0x80) return first;
    uint32_t value = ((first & 0x3F) << 8) | u8();
    if (first < 0xC0) return value;
    if (first >= 0xE0) malformed("a compressed integer is invalid");
    value = (value << 8) | u8();
    return (value << 8) | u8();
  }

  /// The sign is rotated into the lowest bit.
  int32_t compressed_signed() {
    const size_t start = position_;
    const uint32_t rotated = compressed();
    const size_t size = position_ - start;
    const int bits = size == 4 ? 28 : static_cast<int>(7 * size) - 1;
    return static_cast<int32_t>(rotated >> 1) - static_cast<int32_t>((rotated & 1) << bits);
  }

  std::string_view zero_terminated() {
    const Bytes rest = bytes_.subspan(position_);
    const auto size = static_cast<size_t>(std::ranges::find(rest, 0) - rest.begin());
    return {reinterpret_cast<const char*>(take(size + 1).data()), size};
  }

 private:
  Bytes bytes_;
  size_t position_ = 0;
};

}  // namespace cilica::translator::metadata
