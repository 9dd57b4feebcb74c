#pragma once

#include <llvm/IR/Module.h>

#include "kernel/portable_kernel.h"
#include "translator/targets.h"

namespace cilica::translator::targets {

CpuCode to_cpu(const kernel::PortableKernel& kernel, llvm::Module& module, const CpuTarget& target);

}  // namespace cilica::translator::targets
