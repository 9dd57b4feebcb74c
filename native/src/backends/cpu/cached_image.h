#pragma once

#include "translator/kernel.h"

namespace cilica::backend::cpu {

/// The kernel's machine code, from the disk cache if an earlier process has compiled it.
translator::CpuImage image_of(const translator::Kernel& kernel);

}  // namespace cilica::backend::cpu
