#pragma once

#include <llvm/Support/BuryPointer.h>

#include <memory>

#include "translator/error.h"

namespace cilica::translator {

/// Calls `work` on an object of LLVM's. LLVM is not exception safe, so if it is interrupted the object is leaked: it
/// may not survive its own destructor.
template <typename T, typename Work>
void abandon_on_failure(std::unique_ptr<T>& object, Work work) {
  try {
    work(*object);
  } catch (const UserError&) {
    throw;
  } catch (...) {
    llvm::BuryPointer(std::move(object));
    throw;
  }
}

}  // namespace cilica::translator
