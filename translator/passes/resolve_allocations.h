// A device has no heap. Once calls are inlined, each `new` of an array or closure becomes a stack slot, and each shared
// array a variable.
#pragma once

#include <map>

#include "kernel/draft.h"
#include "passes/pass_runner.h"

namespace cilica::translator::passes {

class AllocationResolver {
 public:
  explicit AllocationResolver(kernel::Draft& draft) : draft_(draft) {}

  /// Resolves those that can be resolved yet. Whether there were any.
  bool resolve(llvm::Function& function);

 private:
  bool resolve_shared(llvm::CallInst& call);

  kernel::Draft& draft_;
  std::map<std::pair<kernel::Frame, uint64_t>, llvm::Constant*> shared_by_source_;
};

/// The last resort, for what is made in a loop and kept in memory, as the rows of a jagged array are: where the loops
/// have a known greatest number of passes, each pass gets a slot. Whether there were any.
bool resolve_kept_allocations(llvm::Function& entry, PassRunner& runner);

std::vector<kernel::PlacedRefusal> unresolved_allocations(kernel::Draft& draft);

}  // namespace cilica::translator::passes
