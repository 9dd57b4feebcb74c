// What one kernel may ask for. docs/errors.md states the same figures.
#pragma once

#include <cstdint>

namespace cilica::translator::kernel {

inline constexpr uint32_t kMaxFunctions = 10'000;
inline constexpr uint32_t kMaxCallDepth = 200;
inline constexpr uint32_t kMaxTypeDepth = 32;
/// Counted before any simplification, with every call inlined.
inline constexpr uint64_t kMaxInstructions = 8'000'000;
/// Of one struct, and of all that a thread keeps on its stack.
inline constexpr uint32_t kMaxFrameBytes = 128 << 10;
/// Devices have lower limits of their own, which a launch checks.
inline constexpr uint32_t kMaxSharedBytes = 1 << 20;
/// CUDA reserves the stack of every thread that can be resident, so this costs memory whether or not it is reached.
inline constexpr uint32_t kMaxRecursionDepth = 128;

}  // namespace cilica::translator::kernel
