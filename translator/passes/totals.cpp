#include "passes/totals.h"

#include "passes/ir_utilities.h"
#include "passes/specialise.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;
using Atomic = llvm::AtomicRMWInst;

std::vector<llvm::CallInst*> starts_of(llvm::Module& module, uint32_t parameter) {
  std::vector<llvm::CallInst*> starts = calls_to(module, Intrinsic::Array);
  std::erase_if(starts, [&](const llvm::CallInst* start) { return kernel::constant_operand(*start, 0) != parameter; });
  return starts;
}

std::optional<Total> total_of(llvm::Module& module, uint32_t parameter) {
  const std::vector<llvm::CallInst*> starts = starts_of(module, parameter);
  std::optional<Total> total;
  const auto fits = [&](const llvm::Use& use) {
    auto* update = llvm::dyn_cast<Atomic>(use.getUser());
    if (update == nullptr || !update->use_empty() || lets_escape(use) || update->getFunction() != &entry_of(module))
      return false;
    const Atomic::BinOp operation = update->getOperation() == Atomic::Sub ? Atomic::Add : update->getOperation();
    if (!total) total = {parameter, operation, update->getType(), 0};
    return total->operation == operation && total->cell == update->getType() &&
           identity_of(operation, total->cell) != nullptr &&
           points_only_to(*use, [&](const llvm::Value& object) { return llvm::is_contained(starts, &object); });
  };
  bool all_fit = true;
  for (llvm::CallInst* start : starts) follow_pointer(*start, [&](const llvm::Use& use) { all_fit &= fits(use); });
  return all_fit ? total : std::nullopt;
}

}  // namespace

llvm::Constant* identity_of(Atomic::BinOp operation, llvm::Type* type) {
  switch (operation) {
    case Atomic::Add:
    case Atomic::Sub:
    case Atomic::Or:
    case Atomic::Xor:
    case Atomic::UMax:
      return llvm::Constant::getNullValue(type);
    case Atomic::And:
    case Atomic::UMin:
      return llvm::Constant::getAllOnesValue(type);
    case Atomic::Min:
      return llvm::ConstantInt::get(type, llvm::APInt::getSignedMaxValue(type->getIntegerBitWidth()));
    case Atomic::Max:
      return llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(type->getIntegerBitWidth()));
    case Atomic::FAdd:
      return llvm::ConstantFP::getNegativeZero(type);
    default:
      return nullptr;
  }
}

void Total::redirect(llvm::Module& module, llvm::Value* table) const {
  for (llvm::CallInst* start : starts_of(module, parameter)) {
    start->replaceAllUsesWith(table);
    start->eraseFromParent();
  }
}

void Total::emit_clear(llvm::IRBuilderBase& builder, llvm::Value* table, llvm::Value* index) const {
  builder.CreateStore(identity_of(operation, cell), builder.CreateInBoundsGEP(cell, table, index));
}

void Total::emit_merge(llvm::IRBuilderBase& builder, llvm::Value* table, llvm::Value* target,
                       llvm::Value* index) const {
  llvm::Value* gathered = builder.CreateLoad(cell, builder.CreateInBoundsGEP(cell, table, index));
  llvm::Type* bits = builder.getIntNTy(cell->getScalarSizeInBits());
  llvm::Value* untouched = builder.CreateBitCast(identity_of(operation, cell), bits);
  emit_if(builder, builder.CreateICmpNE(builder.CreateBitCast(gathered, bits), untouched), [&] {
    builder.CreateAtomicRMW(operation, builder.CreateInBoundsGEP(cell, target, index), gathered, {},
                            llvm::AtomicOrdering::Monotonic);
  });
}

bool drop_fences_of(llvm::Module& module, llvm::ArrayRef<Total> totals) {
  if (totals.empty() || calls_to(module, Intrinsic::Fence).empty()) return false;
  if (static_shared_bytes(module) != 0 || !calls_to(module, Intrinsic::DynamicShared).empty()) return false;
  const auto is_total = [&](const llvm::Value& object) {
    return kernel::intrinsic_of(object) == Intrinsic::Array && llvm::any_of(totals, [&](const Total& total) {
             return total.parameter == kernel::constant_operand(llvm::cast<llvm::CallInst>(object), 0);
           });
  };
  for (llvm::Function& function : module) {
    for (llvm::Instruction& each : llvm::instructions(function)) {
      const llvm::Value* address = atomic_address(each);
      if (address != nullptr ? !points_only_to(*address, is_total) : each.isAtomic() || each.isVolatile()) return false;
    }
  }
  lower_calls(module, Intrinsic::Fence, [](llvm::IRBuilderBase&, llvm::CallInst&) { return nullptr; });
  return true;
}

std::vector<Total> find_totals(llvm::Module& module, const Signature& signature, const Variant& variant,
                               uint64_t max_bytes) {
  std::vector<Total> totals;
  if (!variant.arrays_are_apart) return totals;
  for (const auto& [index, parameter] : llvm::enumerate(signature.given())) {
    const uint64_t bytes = parameter.may_be_written ? known_bytes(parameter, variant).value_or(0) : 0;
    if (bytes == 0 || bytes > max_bytes) continue;
    std::optional<Total> total = total_of(module, index);
    if (!total) continue;
    const uint32_t cell_bytes = total->cell->getScalarSizeInBits() / 8;
    if (parameter.alignment < cell_bytes) continue;
    total->cells = bytes / cell_bytes;
    totals.push_back(*total);
    max_bytes -= bytes;
  }
  return totals;
}

}  // namespace cilica::translator::passes
