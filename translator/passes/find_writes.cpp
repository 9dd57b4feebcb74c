#include "passes/find_writes.h"

#include <llvm/IR/IntrinsicInst.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

bool may_write(const llvm::Use& use) {
  const llvm::User* user = use.getUser();
  if (const auto* memory = llvm::dyn_cast<llvm::MemIntrinsic>(user)) return &use == &memory->getRawDestUse();
  return !llvm::isa<llvm::LoadInst, llvm::ICmpInst>(user) && !kernel::intrinsic_of(*user);
}

std::string field_at(const Signature& signature, const llvm::Value& address, const llvm::DataLayout& layout) {
  llvm::APInt offset(64, 0);
  address.stripAndAccumulateConstantOffsets(layout, offset, /*AllowNonInbounds=*/true);
  for (const Parameter& parameter : signature.parameters) {
    if (offset.uge(parameter.offset) && offset.ult(parameter.offset + parameter.size)) return parameter.name;
  }
  return "that this reference may lead to";
}

}  // namespace

std::vector<kernel::PlacedRefusal> find_writes(kernel::Draft& draft) {
  Signature& signature = draft.kernel().signature;
  for (llvm::CallInst* array : calls_to(draft.module(), kernel::Intrinsic::Array)) {
    Parameter& parameter = signature.parameters.at(kernel::constant_operand(*array, 0));
    follow_pointer(*array, [&](const llvm::Use& use) { parameter.may_be_written |= may_write(use); });
  }

  std::vector<kernel::PlacedRefusal> refusals;
  for (llvm::CallInst* block : calls_to(draft.module(), kernel::Intrinsic::Arguments)) {
    follow_pointer(*block, [&](const llvm::Use& use) {
      if (!may_write(use)) return;
      refusals.push_back(
          {{kernel::RefusalCode::StaticFieldWrite, field_at(signature, *use.get(), block->getDataLayout())},
           draft.kernel().sources.chain_of(*llvm::cast<llvm::Instruction>(use.getUser()))});
    });
  }
  return refusals;
}

}  // namespace cilica::translator::passes
