#include "targets/opencl/address_spaces.h"

#include <llvm/IR/ReplaceConstant.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

void move_variables_into_their_spaces(llvm::Function& entry) {
  llvm::Module& module = *entry.getParent();
  for (llvm::GlobalVariable* data : llvm::to_vector(llvm::make_pointer_range(module.globals()))) {
    if (data->getAddressSpace() != kernel::kGeneric) continue;
    auto* moved =
        new llvm::GlobalVariable(module, data->getValueType(), true, data->getLinkage(), data->getInitializer(), "",
                                 nullptr, llvm::GlobalValue::NotThreadLocal, kernel::kConstant);
    moved->takeName(data);
    data->replaceAllUsesWith(llvm::ConstantExpr::getAddrSpaceCast(moved, data->getType()));
    data->eraseFromParent();
  }
  for (llvm::AllocaInst* slot : passes::instructions_of<llvm::AllocaInst>(entry)) {
    llvm::IRBuilder<> builder(slot);
    slot->replaceAllUsesWith(
        builder.CreateAddrSpaceCast(builder.CreateAlloca(slot->getAllocatedType(), kernel::kPrivate), slot->getType()));
    slot->eraseFromParent();
  }
}

std::optional<unsigned> address_operand(llvm::Instruction& instruction) {
  if (llvm::isa<llvm::StoreInst>(instruction)) return llvm::StoreInst::getPointerOperandIndex();
  if (llvm::isa<llvm::LoadInst>(instruction) || passes::atomic_address(instruction) != nullptr) return 0;
  return std::nullopt;
}

void dispatch_by_tag(llvm::Instruction& access, unsigned operand) {
  llvm::Value* pointer = access.getOperand(operand);
  llvm::IRBuilder<> builder(&access);
  llvm::Value* tag = builder.CreateLShr(builder.CreatePtrToInt(pointer, builder.getInt64Ty()), kTagShift);
  for (size_t number = kTaggedSpaces.size(); number-- > 0;) {
    const unsigned space = kTaggedSpaces.at(number);
    if (space == kernel::kConstant && !llvm::isa<llvm::LoadInst>(access)) continue;
    builder.SetInsertPoint(&access);
    llvm::Instruction* typed =
        number == 0 ? &access : passes::duplicate_if(access, builder.CreateICmpEQ(tag, builder.getInt64(number)));
    typed->setOperand(operand, llvm::IRBuilder<>(typed).CreateAddrSpaceCast(pointer, builder.getPtrTy(space)));
  }
}

}  // namespace

void assign_address_spaces(llvm::Function& entry, passes::PassRunner& runner) {
  move_variables_into_their_spaces(entry);
  runner.run(entry, "infer-from-generic");
  for (llvm::Instruction* access : passes::instructions_of<llvm::Instruction>(entry)) {
    const std::optional<unsigned> operand = address_operand(*access);
    if (!operand || access->getOperand(*operand)->getType()->getPointerAddressSpace() != kernel::kGeneric) continue;
    // The inference leaves a volatile access on a cast of the pointer that it has found.
    if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(access->getOperand(*operand))) {
      access->setOperand(*operand, cast->getPointerOperand());
    } else {
      dispatch_by_tag(*access, *operand);
    }
  }
  for (llvm::Instruction* instruction : passes::instructions_of<llvm::Instruction>(entry)) {
    const llvm::Value* address = passes::atomic_address(*instruction);
    if (address != nullptr && address->getType()->getPointerAddressSpace() == kernel::kPrivate)
      passes::make_non_atomic(*instruction);
  }
  runner.run(entry, "instsimplify");

  llvm::SmallVector<llvm::Constant*> variables(llvm::make_pointer_range(entry.getParent()->globals()));
  llvm::convertUsersOfConstantsToInstructions(variables);
}

}  // namespace cilica::translator::targets
