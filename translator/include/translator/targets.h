// What each target needs to know, and what it gives back.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "translator/variant.h"

namespace cilica::translator {

struct PtxTarget {
  uint32_t compute_capability = 75;   ///< Major times ten plus minor. Any value: unknown GPUs get an older target.
  uint32_t driver_version = 11000;    ///< As `cuDriverGetVersion` gives it.
  uint32_t resident_threads = 32768;  ///< How many the device runs at once.
};

struct OpenClTarget {
  bool has_float64 = true;
  bool has_int64_atomics = true;
};

struct Grid {
  std::array<uint32_t, 3> blocks;
  std::array<uint32_t, 3> threads;
};

struct Regrouping {
  /// For a variant in which a thread does the work of several: what to launch in place of the kernel's own grid.
  std::optional<Grid> grid;
  Rivals rivals;
};

struct DeviceNeeds : Regrouping {
  uint32_t static_shared_bytes = 0;
  uint32_t stack_bytes = 0;  ///< What a thread of a recursive kernel needs; 0 when there is no recursion.
  bool uses_dynamic_shared = false;
};

/// PTX: the entry takes the argument block as its only parameter.
///
/// OpenCL C: the entry takes the buffer that holds the `Report`, a buffer for each array parameter in order (null for
/// an empty array), the argument block by value, and last, if `uses_dynamic_shared`, a local-memory argument.
struct DeviceSource : DeviceNeeds {
  std::string text;
  std::string entry;
};

struct CpuTarget {
  /// LLVM feature names, such as "+neon,+vfp4", for a host on which LLVM cannot find them out. Empty: detect.
  std::string features;
  uint32_t lanes = 0;     ///< How many threads run at once, a power of two up to 64. 0: as many as pay.
  bool regroups = false;  ///< Regroup threads as for a GPU, to test that without one.
};

/// Names this processor, so that code for another is never taken from a cache.
std::string describe_host();

struct CpuNeeds : Regrouping {
  uint32_t lanes = 1;  ///< How many threads run at once.
  uint32_t static_shared_bytes = 0;
  uint32_t total_cells = 0;       ///< Each call of the entry clears and merges this many.
  uint32_t fixed_bytes = 0;       ///< Of scratch memory: static shared arrays and totals.
  uint32_t bytes_per_vector = 0;  ///< For what `lanes` threads keep across barriers.
  uint32_t stack_bytes = 0;       ///< What the entry needs of the calling thread's stack, at most.

  [[nodiscard]] uint64_t scratch_bytes(const std::array<uint32_t, 3>& threads, uint32_t dynamic_shared_bytes) const {
    constexpr uint64_t kPadding = 256;
    const uint64_t vectors = uint64_t{(threads[0] + lanes - 1) / lanes} * threads[1] * threads[2];
    return kPadding + fixed_bytes + dynamic_shared_bytes + (vectors * bytes_per_vector);
  }
};

struct CpuImage {
  CpuNeeds needs;
  std::string obstacle;  ///< Why threads run one at a time, to follow "because".
  std::string object;    ///< An object file.
};

/// Machine code in this process, freed with the last copy of `memory`.
struct CpuCode {
  /// Runs `block_count` blocks, numbered with x running fastest, and returns early after a fault. `scratch` is the
  /// calling thread's own, 64-byte aligned and `scratch_bytes()` long; its contents do not matter.
  using Entry = void (*)(const void* argument_block, const Grid* grid, void* scratch, uint64_t first_block,
                         uint32_t block_count);

  Entry entry = nullptr;
  std::shared_ptr<void> memory;
};

CpuCode load(const CpuImage& image, const std::string& kernel_name);

}  // namespace cilica::translator
