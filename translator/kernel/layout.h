#pragma once

#include <cstdint>
#include <vector>

namespace cilica::translator::kernel {

/// The room that a pointer gets, whatever its size on the target.
inline constexpr uint32_t kPointerSlotBytes = 8;

/// A part of a value in memory. Values are copied piece by piece, so that pointers stay pointers and floats floats.
struct Piece {
  enum Kind : uint8_t { Integer, Real, Pointer, Bytes };

  Kind kind;
  uint32_t offset;
  uint32_t size;
};

struct Layout {
  uint32_t size = 0;
  uint32_t alignment = 1;
  bool is_plain = true;  ///< Holds no pointer, so its bytes mean the same on the host.
  std::vector<Piece> pieces;
};

inline Layout scalar_layout(Piece::Kind kind, uint32_t size) {
  return {size, size, kind != Piece::Pointer, {{kind, 0, size}}};
}

/// An array reference: its first element's address, a 32-bit word that is 0 for null, and a 32-bit length a dimension.
inline Layout array_layout(uint32_t rank) {
  Layout layout = scalar_layout(Piece::Pointer, kPointerSlotBytes);
  for (uint32_t word = 0; word <= rank; ++word) layout.pieces.push_back({Piece::Integer, 8 + 4 * word, 4});
  layout.size = rank == 1 ? 16 : 24;
  return layout;
}

}  // namespace cilica::translator::kernel
