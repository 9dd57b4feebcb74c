#pragma once

namespace cilica::translator {

/// What one kernel gives up for speed. The bits of `cilica_kernel_option` say more.
struct KernelOptions {
  bool fast_math = false;
  bool unchecked = false;
};

}  // namespace cilica::translator
