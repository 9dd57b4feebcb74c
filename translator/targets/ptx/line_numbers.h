#pragma once

#include <llvm/IR/Module.h>

#include "kernel/source_map.h"

namespace cilica::translator::targets {

/// Replaces the front end's positions with lines of the user's source, which PTX then carries for NVIDIA's profilers.
/// They do not change the code. Without debug symbols, no debug information is left.
void attach_line_numbers(llvm::Module& module, const kernel::SourceMap& sources);

/// The lines that `attach_line_numbers` would use, as text.
std::string list_line_numbers(llvm::Module& module, const kernel::SourceMap& sources);

}  // namespace cilica::translator::targets
