#include "passes/inline_calls.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>

#include "kernel/limits.h"
#include "passes/ir_utilities.h"
#include "passes/promote_short_lived.h"
#include "support/errors.h"

namespace cilica::translator::passes {
namespace {

constexpr const char* kSimplified = "cilica-simplified";

bool calls_any(llvm::Function& function, llvm::ArrayRef<llvm::Function*> callees) {
  return llvm::any_of(instructions_of<llvm::CallInst>(function), [&](const llvm::CallInst* call) {
    return llvm::is_contained(callees, call->getCalledFunction());
  });
}

}  // namespace

bool Inliner::run() {
  std::vector<Component> components;
  {
    llvm::CallGraph graph(draft_.module());
    for (auto scc = llvm::scc_begin(graph[&entry_of(draft_.module())]); !scc.isAtEnd(); ++scc) {
      Component component{{}, scc.hasCycle()};
      for (const llvm::CallGraphNode* node : *scc) {
        if (node->getFunction() != nullptr && !node->getFunction()->isDeclaration())
          component.functions.push_back(node->getFunction());
      }
      if (!component.functions.empty()) components.push_back(std::move(component));
    }
  }
  check_limits(components);

  bool changed = false;
  for (const Component& component : components) {
    for (llvm::Function* function : component.functions) changed |= inline_into(*function, component);
    for (llvm::Function* function : component.functions) {
      function->removeFnAttr("cilica-recursive");
      if (component.has_cycle && calls_any(*function, component.functions)) function->addFnAttr("cilica-recursive");
    }
  }
  return changed;
}

/// Predicts the size first, since inlining can grow a kernel exponentially.
void Inliner::check_limits(llvm::ArrayRef<Component> components) const {
  struct Extent {
    uint64_t instructions = 0;
    uint32_t depth = 0;
  };
  llvm::DenseMap<const llvm::Function*, Extent> extents;
  for (const Component& component : components) {
    for (llvm::Function* function : component.functions) {
      Extent extent{function->getInstructionCount(), 0};
      for (const llvm::CallInst* call : instructions_of<llvm::CallInst>(*function)) {
        const Extent callee = extents.lookup(call->getCalledFunction());
        extent = {extent.instructions + callee.instructions, std::max(extent.depth, callee.depth + 1)};
        if (extent.instructions > kernel::kMaxInstructions) {
          draft_.refuse(
              {kernel::RefusalCode::Limit,
               formatted("with its calls inlined it has more than {0:N} operations", kernel::kMaxInstructions)},
              call);
        }
        if (extent.depth > kernel::kMaxCallDepth) {
          draft_.refuse(
              {kernel::RefusalCode::Limit, formatted("its calls nest more than {0} deep", kernel::kMaxCallDepth)},
              call);
        }
      }
      if (!component.has_cycle) extents[function] = extent;
    }
  }
}

bool Inliner::inline_into(llvm::Function& function, const Component& component) {
  const bool is_new = !function.hasFnAttribute(kSimplified);
  bool has_inlined = false;
  // Last first: inlining splits a block and moves what follows the call, which is then little.
  const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  for (llvm::CallInst* call : llvm::reverse(calls)) {
    const llvm::Function* callee = defined_callee(*call);
    if (callee == nullptr || is_recursive(*callee) || llvm::is_contained(component.functions, callee)) continue;
    inline_call(*call);
    has_inlined = true;
  }
  if (!is_new && !has_inlined) return false;

  function.addFnAttr(kSimplified);
  if (is_new) promote_short_lived_slots(function);
  runner_.simplify(function);
  if (component.has_cycle) runner_.run(function, "tailcallelim");
  return true;
}

}  // namespace cilica::translator::passes
