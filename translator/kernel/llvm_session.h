#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <memory>

#include "support/errors.h"

namespace cilica::translator::kernel {

/// Runs `work` on a module in a context of its own: the module in `bitcode`, or an empty one. LLVM's errors, which
/// would end the process, leave as `InternalError`.
void with_module(llvm::StringRef bitcode, llvm::function_ref<void(llvm::Module&)> work);

std::string to_bitcode(const llvm::Module& module);

/// Throws `InternalError` if the module is invalid.
void verify(const llvm::Module& module);

inline void require(llvm::Error error) {
  if (error) internal_error("LLVM: " + llvm::toString(std::move(error)));
}

template <class T>
T require(llvm::Expected<T> result) {
  require(result.takeError());
  return std::move(*result);
}

}  // namespace cilica::translator::kernel
