#pragma once

#include <llvm/IR/Module.h>

#include <optional>

#include "translator/signature.h"
#include "translator/targets.h"
#include "translator/variant.h"

namespace cilica::translator::passes {

/// Writes what a variant promises into a portable kernel: constants, ranges of indices, and which accesses are apart.
void specialise(llvm::Module& module, const Signature& signature, const Variant& variant);

std::optional<Grid> known_grid(const Variant& variant);

/// The size of an array parameter, if the variant knows it.
std::optional<uint64_t> known_bytes(const Parameter& array, const Variant& variant);

/// Just the sizes of the grid, for one function.
void specialise_grid(llvm::Function& function, const Grid& grid);

}  // namespace cilica::translator::passes
