#pragma once

#include <llvm/IR/Module.h>

#include "kernel/portable_kernel.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::targets {

CpuImage to_cpu(const kernel::PortableKernel& kernel, const Variant& variant, llvm::Module& module,
                const CpuTarget& target);

}  // namespace cilica::translator::targets
