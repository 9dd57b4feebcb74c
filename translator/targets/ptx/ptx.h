#pragma once

#include <llvm/IR/Module.h>

#include "kernel/portable_kernel.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::targets {

DeviceSource to_ptx(const kernel::PortableKernel& kernel, const Variant& variant, llvm::Module& module,
                    const PtxTarget& target);

}  // namespace cilica::translator::targets
