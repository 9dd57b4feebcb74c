// At each check, decide whose fault it is: the user's (`UserError`) or ours (`InternalError`).
#pragma once

#include <llvm/Support/FormatVariadic.h>

#include <string>
#include <utility>

#include "translator/error.h"

namespace cilica::translator {

template <class... Arguments>
std::string formatted(const char* pattern, Arguments&&... arguments) {
  return llvm::formatv(pattern, std::forward<Arguments>(arguments)...).str();
}

/// Reports a damaged assembly. The public entry points add the file's name.
[[noreturn]] inline void malformed(const std::string& what) { throw UserError(UserError::Kind::BadFile, what); }

[[noreturn]] inline void internal_error(const std::string& what) { throw InternalError(what); }

}  // namespace cilica::translator
