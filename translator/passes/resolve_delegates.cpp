#include "passes/resolve_delegates.h"

#include <llvm/Transforms/Utils/CallPromotionUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

std::vector<llvm::CallInst*> indirect_calls(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) { return call->getCalledFunction() != nullptr; });
  return calls;
}

void choose_among(llvm::CallInst& call, llvm::ArrayRef<llvm::Function*> candidates) {
  for (llvm::Function* candidate : candidates) {
    if (candidate->getFunctionType() == call.getFunctionType()) llvm::promoteCallWithIfThenElse(call, candidate);
  }
  // The front end has already checked for null, and that each delegate has the signature of its method.
  llvm::changeToUnreachable(&call);
}

}  // namespace

bool call_known_delegates(llvm::Function& function) {
  bool changed = false;
  const std::vector<llvm::CallInst*> calls = indirect_calls(function);
  // Last first, since a call's block loses what follows it.
  for (llvm::CallInst* call : llvm::reverse(calls)) {
    std::vector<llvm::Function*> candidates;
    const bool is_known = points_only_to(*call->getCalledOperand(), [&](const llvm::Value& target) {
      if (llvm::isa<llvm::Function>(target)) candidates.push_back(function.getParent()->getFunction(target.getName()));
      return llvm::isa<llvm::Function, llvm::ConstantPointerNull, llvm::UndefValue>(target);
    });
    if (!is_known) continue;
    choose_among(*call, candidates);
    changed = true;
  }
  // Simplifying alone can have made a call direct.
  return changed || llvm::any_of(instructions_of<llvm::CallInst>(function), [](const llvm::CallInst* call) {
           return defined_callee(*call) != nullptr && !is_recursive(*defined_callee(*call));
         });
}

bool dispatch_delegates(llvm::Module& module) {
  std::vector<llvm::Function*> candidates;
  for (llvm::Function& function : module) {
    if (function.hasAddressTaken()) candidates.push_back(&function);
  }
  bool changed = !candidates.empty();
  for (llvm::Function& function : module) {
    const std::vector<llvm::CallInst*> calls = indirect_calls(function);
    for (llvm::CallInst* call : llvm::reverse(calls)) choose_among(*call, candidates);
    changed |= !calls.empty();
  }
  for (const auto& [index, function] : llvm::enumerate(candidates)) {
    llvm::Constant* number = llvm::ConstantInt::get(llvm::Type::getInt64Ty(module.getContext()), index + 1);
    function->replaceUsesWithIf(llvm::ConstantExpr::getIntToPtr(number, function->getType()), [](const llvm::Use& use) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(use.getUser());
      return call == nullptr || !call->isCallee(&use);
    });
  }
  return changed;
}

}  // namespace cilica::translator::passes
