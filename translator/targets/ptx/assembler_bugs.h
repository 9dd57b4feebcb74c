#pragma once

#include <string>
#include <string_view>

namespace cilica::translator::targets {

/// Rewrites valid PTX that NVIDIA's assembler, in the driver, compiles wrongly. The rewritten forms cost next to
/// nothing. LLVM makes these instructions as it selects them, so they cannot be kept out of the IR.
///
/// - A store that is narrower than its register converts the value, where it should cut it, if a floating-point
///   instruction wrote the register. Seen in CUDA 13.0; mended in 13.2.
/// - Negating -32768 in 16 bits gives +32768 once the result is widened. Seen from CUDA 12.0 to 13.0.
std::string avoid_assembler_bugs(std::string_view ptx);

}  // namespace cilica::translator::targets
