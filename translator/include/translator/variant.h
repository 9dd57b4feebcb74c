#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cilica::translator {

/// How a GPU's threads take the place of a launch's own. Results do not depend on it.
struct Arrangement {
  uint32_t rows = 1;           ///< Each does the work of this many rows of threads,
  uint32_t width = 1;          ///< and in each row of this many neighbours.
  uint32_t block_threads = 0;  ///< 0 keeps the launch's own.

  bool operator==(const Arrangement&) const = default;
};

/// Other arrangements that may be faster. Only running them can tell.
struct Rivals {
  std::array<Arrangement, 5> list{};
  uint32_t count = 0;

  [[nodiscard]] std::span<const Arrangement> all() const { return {list.data(), count}; }
};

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
  bool arrays_are_apart = false;             ///< No array that the kernel may write overlaps another.
  bool arrays_are_aligned = false;           ///< Each of at least `kAlignment` bytes starts at a multiple of that.
  std::optional<Arrangement> arrangement{};  ///< Without one, a model chooses.
};

}  // namespace cilica::translator
