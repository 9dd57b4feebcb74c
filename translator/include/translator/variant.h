#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace cilica::translator {

/// What code may take for granted about the launches that it will serve. The default promises nothing.
struct Variant {
  /// Four bytes of the argument block.
  struct Word {
    uint32_t offset;
    uint32_t value;
  };

  static constexpr uint32_t kAlignment = 16;

  /// 0 along an axis whose size is not known.
  std::array<uint32_t, 3> block{};
  std::array<uint32_t, 3> grid{};
  std::vector<Word> words;
  bool arrays_are_apart = false;    ///< No array that the kernel may write overlaps another.
  bool arrays_are_aligned = false;  ///< Each of at least `kAlignment` bytes starts at a multiple of that.
};

}  // namespace cilica::translator
