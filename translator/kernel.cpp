#include "translator/kernel.h"

#include <llvm/IR/DebugInfo.h>

#include "kernel/llvm_session.h"
#include "targets/cpu/cpu.h"
#include "targets/opencl/opencl.h"
#include "targets/ptx/ptx.h"

namespace cilica::translator {
namespace {

/// Each target gets a module of its own, in a context of its own, so that any number can be compiled at once.
template <class Result, class Target>
Result generate(const kernel::PortableKernel& portable, const Target& target,
                Result (*generator)(const kernel::PortableKernel&, llvm::Module&, const Target&)) {
  Result result;
  kernel::with_module(portable.bitcode, [&](llvm::Module& module) { result = generator(portable, module, target); });
  return result;
}

}  // namespace

Kernel::Kernel(std::shared_ptr<const kernel::PortableKernel> portable) : portable_(std::move(portable)) {}

const std::string& Kernel::name() const { return portable_->name; }

const Signature& Kernel::signature() const { return portable_->signature; }

std::string Kernel::to_llvm_ir() const {
  std::string text;
  kernel::with_module(portable_->bitcode, [&](llvm::Module& module) {
    llvm::StripDebugInfo(module);
    llvm::raw_string_ostream(text) << module;
  });
  return text;
}

DeviceSource Kernel::to_ptx(const PtxTarget& target) const { return generate(*portable_, target, targets::to_ptx); }

DeviceSource Kernel::to_opencl(const OpenClTarget& target) const {
  return generate(*portable_, target, targets::to_opencl);
}

CpuCode Kernel::to_cpu(const CpuTarget& target) const { return generate(*portable_, target, targets::to_cpu); }

Fault Kernel::explain(const Report& report) const { return kernel::explain_fault(*portable_, report); }

}  // namespace cilica::translator
