#include "passes/find_writes.h"

#include <llvm/IR/IntrinsicInst.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

bool may_write(const llvm::Use& use) {
  const llvm::User* user = use.getUser();
  if (const auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(user)) return &use == &memory->getRawDestUse();
  return !llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user) && !kernel::intrinsic_of(*user);
}

/// Two paths can lead to one field of one object, and a write through either must show through both.
bool may_be_same_variable(const Parameter& left, const Parameter& right) {
  return left.role == Parameter::Role::Variable && right.role == Parameter::Role::Variable &&
         left.path.back() == right.path.back();
}

}  // namespace

bool refuse_lost_writes(llvm::Function& function) {
  std::vector<llvm::CallInst*> marks = instructions_of<llvm::CallInst>(function);
  std::erase_if(marks, [](const llvm::CallInst* call) { return kernel::intrinsic_of(*call) != Intrinsic::ReadOnly; });
  for (llvm::CallInst* mark : marks) {
    follow_pointer(*mark, [&](const llvm::Use& use) {
      if (!may_write(use)) return;
      llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(use.getUser()));
      call(builder, Intrinsic::Refuse, {mark->getArgOperand(1), llvm::ConstantPointerNull::get(builder.getPtrTy())});
    });
    mark->replaceAllUsesWith(mark->getArgOperand(0));
    mark->eraseFromParent();
  }
  return !marks.empty();
}

void find_writes(kernel::Draft& draft) {
  std::vector<Parameter>& parameters = draft.kernel().signature.parameters;
  for (const Intrinsic address : {Intrinsic::Array, Intrinsic::Variable}) {
    for (llvm::CallInst* start : calls_to(draft.module(), address)) {
      Parameter& parameter = parameters.at(kernel::constant_operand(*start, 0));
      follow_pointer(*start, [&](const llvm::Use& use) { parameter.may_be_written |= may_write(use); });
    }
  }
  for (Parameter& parameter : parameters) {
    const auto is_written_twin = [&](const Parameter& other) {
      return other.may_be_written && may_be_same_variable(parameter, other);
    };
    if (llvm::none_of(parameters, is_written_twin)) continue;
    parameter.may_be_written = true;
    parameter.rank = 1;
  }

  lower_calls(draft.module(), Intrinsic::Variable, [&](llvm::IRBuilderBase& builder, llvm::CallInst& variable) {
    const Parameter& parameter = parameters.at(kernel::constant_operand(variable, 0));
    return parameter.rank != 0 ? call(builder, Intrinsic::Array, variable.getArgOperand(0))
                               : kernel::argument_at(builder, parameter.offset);
  });
}

}  // namespace cilica::translator::passes
