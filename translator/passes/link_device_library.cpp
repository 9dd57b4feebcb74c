#include "passes/link_device_library.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>

#include "kernel/llvm_session.h"
#include "kernel/portable_kernel.h"

extern "C" const char cilica_devicelib[];
extern "C" const uint32_t cilica_devicelib_size;

namespace cilica::translator::passes {

void link_device_library(llvm::Module& module) {
  const auto is_wanted = [](const llvm::Function& function) { return function.getName().starts_with("cilica_"); };
  if (llvm::none_of(module, is_wanted)) return;

  const llvm::MemoryBufferRef bitcode({cilica_devicelib, cilica_devicelib_size}, "devicelib");
  std::unique_ptr<llvm::Module> library = kernel::require(llvm::getLazyBitcodeModule(bitcode, module.getContext()));
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded)) {
    internal_error("the device library does not link");
  }
  for (llvm::Function& function : module) {
    if (!is_wanted(function)) continue;
    if (function.isDeclaration()) internal_error(formatted("the device library lacks {0}", function.getName()));
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
}

}  // namespace cilica::translator::passes
