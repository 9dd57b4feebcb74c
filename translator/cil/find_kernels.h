#pragma once

#include <set>

#include "cil/members.h"

namespace cilica::translator::cil {

/// Rows of the main assembly's methods.
struct FoundKernels {
  std::set<uint32_t> kernels;
  std::set<uint32_t> loop_bodies;
};

/// Finds the methods that are meant for a device. A wrong guess would fail a sound build, so doubtful ones are left
/// out.
FoundKernels find_kernels(Universe& universe);

}  // namespace cilica::translator::cil
