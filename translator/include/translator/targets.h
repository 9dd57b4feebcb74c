// What each target needs to know, and what it gives back.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

namespace cilica::translator {

struct PtxTarget {
  uint32_t compute_capability = 75;  ///< Major times ten plus minor. Any value: unknown GPUs get an older target.
  uint32_t driver_version = 11000;   ///< As `cuDriverGetVersion` gives it.
};

struct OpenClTarget {
  bool has_float64 = true;
  bool has_int64_atomics = true;
};

/// PTX: the entry takes the argument block as its only parameter.
///
/// OpenCL C: the entry takes the buffer that holds the `Report`, a buffer for each array parameter in order (null for
/// an empty array), the argument block by value, and last, if `uses_dynamic_shared`, a local-memory argument.
struct DeviceSource {
  std::string text;
  std::string entry;
  uint32_t static_shared_bytes = 0;
  uint32_t stack_bytes = 0;  ///< What a thread of a recursive kernel needs; 0 when there is no recursion.
  bool uses_dynamic_shared = false;
};

struct CpuTarget {
  /// LLVM feature names, such as "+neon,+vfp4", for a host on which LLVM cannot find them out. Empty: detect.
  std::string features;
};

struct CpuGrid {
  std::array<uint32_t, 3> blocks;
  std::array<uint32_t, 3> threads;
};

/// Machine code in this process, freed with the last copy of `memory`.
struct CpuCode {
  /// Runs `block_count` blocks, numbered with x running fastest, and returns early after a fault. `scratch` is the
  /// calling thread's own, 64-byte aligned and `scratch_bytes()` long; its contents do not matter.
  using Entry = void (*)(const void* argument_block, const CpuGrid* grid, void* scratch, uint64_t first_block,
                         uint32_t block_count);

  Entry entry = nullptr;
  std::shared_ptr<void> memory;
  uint32_t static_shared_bytes = 0;
  uint32_t bytes_per_thread = 0;  ///< For what a thread keeps across barriers.
  uint32_t stack_bytes = 0;       ///< What `entry` needs of the calling thread's stack, at most.

  [[nodiscard]] uint64_t scratch_bytes(uint32_t threads_per_block, uint32_t dynamic_shared_bytes) const {
    constexpr uint64_t kPadding = 256;
    return kPadding + static_shared_bytes + dynamic_shared_bytes + uint64_t{bytes_per_thread} * threads_per_block;
  }
};

}  // namespace cilica::translator
