#include "passes/specialise.h"

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/MDBuilder.h>

#include "passes/ir_utilities.h"
#include "passes/narrow_integers.h"
#include "passes/pass_runner.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

std::optional<uint64_t> known_bits(const Variant& variant, uint32_t offset, uint32_t bytes) {
  uint64_t bits = 0;
  for (uint32_t byte = 0; byte < bytes; ++byte) {
    const auto word = std::ranges::find(variant.words, (offset + byte) & ~3U, &Variant::Word::offset);
    if (word == variant.words.end()) return std::nullopt;
    bits |= uint64_t{(word->value >> (8 * ((offset + byte) % 4))) & 0xff} << (8 * byte);
  }
  return bits;
}

void fold_arguments(llvm::Function& entry, const Variant& variant) {
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(entry)) {
    const std::optional<uint32_t> offset = argument_offset(*load);
    if (!offset) continue;
    load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(entry.getContext(), {}));
    const unsigned size = load->getType()->getPrimitiveSizeInBits();
    if (size == 0 || size > 64 || size % 8 != 0) continue;
    if (const std::optional<uint64_t> bits = known_bits(variant, *offset, size / 8)) {
      llvm::IRBuilder<> builder(load);
      load->replaceAllUsesWith(builder.CreateBitCast(builder.getIntN(size, *bits), load->getType()));
      load->eraseFromParent();
    }
  }
}

void fold_positions(llvm::ArrayRef<llvm::CallInst*> calls, const Variant& variant) {
  for (llvm::CallInst* call : calls) {
    const uint64_t which = kernel::constant_operand(*call, 0);
    const uint64_t kind = which - (which % 3);
    const bool is_in_block = kind == kernel::kThreadIndex || kind == kernel::kBlockSize;
    const uint32_t size = (is_in_block ? variant.block : variant.grid).at(which % 3);
    const uint32_t most = size != 0 ? size : is_in_block ? kernel::kMaxBlockThreads : INT32_MAX;
    const llvm::ConstantRange range = kind >= kernel::kBlockSize
                                          ? llvm::ConstantRange({32, std::max(size, 1U)}, {32, most + 1})
                                          : llvm::ConstantRange({32, 0}, {32, most});
    if (const llvm::APInt* only = range.getSingleElement()) {
      call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), *only));
      call->eraseFromParent();
    } else {
      call->addRangeRetAttr(range);
    }
  }
}

/// The parameter whose elements a load or a store reaches, if there is just one.
std::optional<uint32_t> array_of(const llvm::Instruction& access) {
  const llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
  std::optional<uint32_t> found;
  const auto is_same_array = [&](const llvm::Value& object) {
    if (kernel::intrinsic_of(object) != Intrinsic::Array) return false;
    const auto parameter = static_cast<uint32_t>(kernel::constant_operand(llvm::cast<llvm::CallInst>(object), 0));
    return std::exchange(found, parameter).value_or(parameter) == parameter;
  };
  return address != nullptr && !access.isVolatile() && points_only_to(*address, is_same_array) ? found : std::nullopt;
}

void keep_arrays_apart(llvm::Function& entry, const Signature& signature) {
  llvm::LLVMContext& context = entry.getContext();
  llvm::MDBuilder metadata(context);
  llvm::MDNode* domain = metadata.createAnonymousAliasScopeDomain();
  llvm::SmallMapVector<uint32_t, llvm::Metadata*, 4> written;
  for (const auto& [index, parameter] : llvm::enumerate(signature.parameters)) {
    if (parameter.may_be_written) written[index] = metadata.createAnonymousAliasScope(domain);
  }
  for (llvm::Instruction& access : llvm::instructions(entry)) {
    const std::optional<uint32_t> array = array_of(access);
    if (!array) continue;
    llvm::SmallVector<llvm::Metadata*> others;
    for (const auto& [index, scope] : written) {
      if (index != *array) others.push_back(scope);
    }
    access.setMetadata(llvm::LLVMContext::MD_noalias, llvm::MDNode::get(context, others));
    if (llvm::Metadata* own = written.lookup(*array)) {
      access.setMetadata(llvm::LLVMContext::MD_alias_scope, llvm::MDNode::get(context, own));
    } else if (llvm::isa<llvm::LoadInst>(access)) {
      access.setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(context, {}));
    }
  }
}

}  // namespace

std::optional<Grid> known_grid(const Variant& variant) {
  if (llvm::is_contained(variant.block, 0) || llvm::is_contained(variant.grid, 0)) return std::nullopt;
  return Grid{variant.grid, variant.block};
}

std::optional<uint64_t> known_bytes(const Parameter& array, const Variant& variant) {
  uint64_t bytes = array.size;
  for (uint32_t axis = 0; axis < array.rank; ++axis) {
    const std::optional<uint64_t> length = known_bits(variant, array.offset + ArraySlot::bytes(axis), sizeof(uint32_t));
    if (!length) return std::nullopt;
    bytes *= *length;
  }
  return bytes;
}

void specialise_grid(llvm::Function& function, const Grid& grid) {
  std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(function);
  std::erase_if(calls, [](const llvm::CallInst* call) { return kernel::intrinsic_of(*call) != Intrinsic::Position; });
  fold_positions(calls, {grid.threads, grid.blocks, {}});
}

void specialise(llvm::Module& module, const Signature& signature, const Variant& variant) {
  llvm::Function& entry = entry_of(module);
  fold_positions(calls_to(module, Intrinsic::Position), variant);
  fold_arguments(entry, variant);
  for (llvm::CallInst* array : calls_to(module, Intrinsic::Array)) {
    const std::optional<uint64_t> bytes =
        known_bytes(signature.parameters.at(kernel::constant_operand(*array, 0)), variant);
    if (variant.arrays_are_aligned && bytes >= Variant::kAlignment)
      array->addRetAttr(llvm::Attribute::getWithAlignment(module.getContext(), llvm::Align(Variant::kAlignment)));
  }
  if (variant.arrays_are_apart) keep_arrays_apart(entry, signature);
  if (variant.words.empty()) return;
  PassRunner().run(entry, "sccp,simplifycfg,instsimplify");
  narrow_integers(entry);
}

}  // namespace cilica::translator::passes
