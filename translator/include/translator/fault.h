#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace cilica::translator {

/// The values are those of `cilica_fault_kind`.
enum class FaultKind : uint8_t {
  Index = 1,
  DivideByZero,
  Overflow,
  Null,
  Throw,
  Assert,
  DivergentBarrier,
  Recursion,
};

/// Memory that kernels write and the host reads once they have finished. It starts zeroed, and the host zeroes it
/// again after reading a fault. The first thread to fault claims it with an atomic exchange of `claimed`.
struct Report {
  uint32_t claimed;
  uint32_t kernel_id;
  uint32_t site;
  std::array<uint32_t, 3> block;
  std::array<uint32_t, 3> thread;
  uint32_t padding;
  int64_t value;
  int64_t limit;
};

/// A `Report`, explained.
struct Fault {
  FaultKind kind;
  std::string message;  ///< Complete: the kernel, the place, the thread and the values.
  std::string method;
  std::string file;   ///< Empty without debug symbols.
  uint32_t line = 0;  ///< 0 without debug symbols.
};

}  // namespace cilica::translator
