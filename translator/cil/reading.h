#pragma once

#include "cil/universe.h"
#include "kernel/refusal.h"
#include "support/errors.h"

namespace cilica::translator::cil {

/// Completes the message of a `malformed` error, which does not know its file.
template <class Work>
auto naming_file(const std::string& path, Work work) {
  try {
    return work();
  } catch (const UserError& error) {
    if (error.kind() != UserError::Kind::BadFile) throw;
    throw UserError(error.kind(),
                    formatted("'{0}' is not a valid .NET assembly: {1}. Give the .dll or .exe that the compiler wrote.",
                              path, error.what()));
  }
}

}  // namespace cilica::translator::cil
