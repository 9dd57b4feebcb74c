#pragma once

#include <llvm/IR/Module.h>

#include "kernel/portable_kernel.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::targets {

/// OpenCL C 1.2. The vendor's compiler optimises it, and LLVM's optimiser would only make it harder to print.
DeviceSource to_opencl(const kernel::PortableKernel& kernel, const Variant& variant, llvm::Module& module,
                       const OpenClTarget& target);

}  // namespace cilica::translator::targets
