#include "passes/lanes/local_arrays.h"

#include <llvm/IR/IntrinsicInst.h>

#include <numeric>

#include "passes/ir_utilities.h"

namespace cilica::translator::lanes {
namespace {

/// What the offset of an address from its base is a multiple of.
uint64_t granularity(const llvm::GetElementPtrInst& address) {
  const uint64_t element = address.getDataLayout().getTypeAllocSize(address.getSourceElementType());
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(address.getOperand(1));
  return constant != nullptr ? element * std::abs(constant->getSExtValue()) : element;
}

/// Gives the address of the cell that the loop is at.
llvm::Value* fill_cell_by_cell(llvm::MemSetInst& fill, uint64_t bytes) {
  llvm::Value* address = nullptr;
  const llvm::APInt pattern =
      llvm::APInt::getSplat(8 * bytes, llvm::cast<llvm::ConstantInt>(fill.getValue())->getValue());
  passes::emit_before(fill, [&](llvm::IRBuilderBase& builder) {
    passes::emit_loop(builder, builder.getInt32(fill.getLengthInBytes()->getZExtValue() / bytes),
                      [&](llvm::Value* cell) {
                        address = builder.CreateGEP(builder.getIntNTy(8 * bytes), fill.getRawDest(), cell);
                        builder.CreateAlignedStore(builder.getInt(pattern), address, llvm::Align(1));
                      });
  });
  fill.eraseFromParent();
  return address;
}

}  // namespace

uint64_t padded_bytes(const llvm::AllocaInst& slot) {
  return llvm::alignTo(std::max<uint64_t>(*slot.getAllocationSize(slot.getDataLayout()), 1), slot.getAlign());
}

LocalArrays::LocalArrays(llvm::Function& function) {
  for (llvm::AllocaInst* slot : passes::instructions_of<llvm::AllocaInst>(function)) try_to_interleave(*slot);
}

uint64_t LocalArrays::stride(const llvm::AllocaInst& slot) const {
  return cell_bytes_.lookup_or(&slot, padded_bytes(slot));
}

void LocalArrays::try_to_interleave(llvm::AllocaInst& slot) {
  llvm::SmallDenseSet<uint64_t> sizes;
  llvm::SmallVector<llvm::MemSetInst*> fills;
  uint64_t common = 0;
  bool is_plain = true;
  const std::vector<llvm::Value*> pointers = passes::follow_pointer(slot, [&](llvm::Use& use) {
    llvm::User* user = use.getUser();
    auto* fill = llvm::dyn_cast<llvm::MemSetInst>(user);
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(user) && !passes::lets_escape(use)) {
      sizes.insert(slot.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(user)));
    } else if (fill != nullptr && llvm::isa<llvm::ConstantInt>(fill->getValue()) && fill->getLengthInBytes() &&
               !fill->getLengthInBytes()->isZero()) {
      common = std::gcd(common, fill->getLengthInBytes()->getZExtValue());
      fills.push_back(fill);
    } else {
      is_plain = false;
    }
  });
  for (const llvm::Value* pointer : llvm::drop_begin(pointers)) {
    const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(pointer);
    if (address == nullptr || address->getNumIndices() != 1) return;
    common = std::gcd(common, granularity(*address));
  }
  if (!is_plain || sizes.size() != 1) return;
  const uint64_t cell = *sizes.begin();
  if (!llvm::isPowerOf2_64(cell) || common % cell != 0) return;

  cell_bytes_[&slot] = cell;
  interleaved_.insert_range(pointers);
  for (llvm::MemSetInst* fill : fills) interleaved_.insert(fill_cell_by_cell(*fill, cell));
}

}  // namespace cilica::translator::lanes
