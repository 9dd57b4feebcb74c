#pragma once

#include <llvm/ADT/ArrayRef.h>

#include "kernel/draft.h"
#include "passes/pass_runner.h"

namespace cilica::translator::passes {

/// Inlines every call that is not recursive, callees first, simplifying each function once. Barriers, local arrays and
/// address spaces all need to see the whole kernel, so this cannot be left to a cost model. Tail recursion becomes a
/// loop; other recursive functions are marked as such.
class Inliner {
 public:
  Inliner(kernel::Draft& draft, PassRunner& runner) : draft_(draft), runner_(runner) {}

  /// Whether anything changed.
  bool run();

 private:
  struct Component {
    std::vector<llvm::Function*> functions;
    bool has_cycle;
  };

  void check_limits(llvm::ArrayRef<Component> components) const;
  bool inline_into(llvm::Function& function, const Component& component);

  kernel::Draft& draft_;
  PassRunner& runner_;
};

}  // namespace cilica::translator::passes
