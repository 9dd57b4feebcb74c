#include "targets/opencl/expand_operations.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "passes/ir_utilities.h"

namespace cilica::translator::targets {
namespace {

using llvm::Align;

void replace(llvm::Instruction& instruction, llvm::Value* replacement) {
  if (replacement != nullptr) instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

/// A loop over the widest unit that the addresses and the length allow.
void expand_block_operation(llvm::MemIntrinsic& operation) {
  auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&operation);
  Align unit =
      std::min(operation.getDestAlign().valueOrOne(), copy != nullptr ? copy->getSourceAlign().valueOrOne() : Align(8));
  const auto* constant_length = llvm::dyn_cast<llvm::ConstantInt>(operation.getLength());
  unit =
      llvm::commonAlignment(std::min(unit, Align(8)), constant_length != nullptr ? constant_length->getZExtValue() : 1);

  passes::emit_before(operation, [&](llvm::IRBuilderBase& builder) {
    llvm::IntegerType* type = builder.getIntNTy(8 * unit.value());
    llvm::Value* count =
        builder.CreateLShr(builder.CreateZExt(operation.getLength(), builder.getInt64Ty()), llvm::Log2(unit));
    llvm::Value* goes_down = llvm::isa<llvm::MemMoveInst>(operation)
                                 ? builder.CreateICmpUGT(copy->getRawDest(), copy->getRawSource())
                                 : nullptr;
    passes::emit_if(builder, builder.CreateIsNotNull(count), [&] {
      passes::emit_loop(builder, count, [&](llvm::Value* index) {
        if (goes_down != nullptr)
          index = builder.CreateSelect(goes_down, builder.CreateAdd(count, builder.CreateNot(index)), index);
        llvm::Value* word = nullptr;
        if (copy != nullptr) {
          word = builder.CreateAlignedLoad(type, builder.CreateGEP(type, copy->getRawSource(), index), unit);
        } else {
          word = builder.CreateMul(builder.CreateZExt(llvm::cast<llvm::MemSetInst>(operation).getValue(), type),
                                   builder.getInt(llvm::APInt::getSplat(type->getBitWidth(), llvm::APInt(8, 1))));
        }
        builder.CreateAlignedStore(word, builder.CreateGEP(type, operation.getRawDest(), index), unit);
      });
    });
  });
  replace(operation, nullptr);
}

/// Also for integers of sizes that C lacks.
void split_access(llvm::Instruction& access) {
  llvm::Type* type = llvm::getLoadStoreType(&access);
  const uint64_t size = access.getDataLayout().getTypeStoreSize(type);
  const Align unit = llvm::commonAlignment(llvm::getLoadStoreAlignment(&access), size);
  if (unit == size) return;

  llvm::IRBuilder<> builder(&access);
  llvm::IntegerType* whole = builder.getIntNTy(8 * size);
  llvm::IntegerType* part = builder.getIntNTy(8 * unit.value());
  auto* store = llvm::dyn_cast<llvm::StoreInst>(&access);
  llvm::Value* bits =
      store != nullptr ? builder.CreateBitOrPointerCast(store->getValueOperand(), whole) : builder.getIntN(8 * size, 0);
  for (uint64_t offset = 0; offset < size; offset += unit.value()) {
    llvm::Value* address = builder.CreatePtrAdd(llvm::getLoadStorePointerOperand(&access), builder.getInt64(offset));
    if (store != nullptr) {
      builder.CreateAlignedStore(builder.CreateTrunc(builder.CreateLShr(bits, 8 * offset), part), address, unit,
                                 access.isVolatile());
    } else {
      llvm::Value* loaded = builder.CreateAlignedLoad(part, address, unit, access.isVolatile());
      bits = builder.CreateOr(builder.CreateShl(builder.CreateZExt(loaded, whole), 8 * offset), bits);
    }
  }
  replace(access, store != nullptr ? nullptr : builder.CreateBitOrPointerCast(bits, type));
}

llvm::Value* overflows(llvm::IRBuilderBase& builder, const llvm::WithOverflowInst& operation, llvm::Value* result) {
  llvm::Value* left = operation.getLHS();
  llvm::Value* right = operation.getRHS();
  const auto opcode = operation.getBinaryOp();
  const bool is_signed = operation.isSigned();
  if (opcode == llvm::Instruction::Add) {
    if (!is_signed) return builder.CreateICmpULT(result, left);
    return builder.CreateIsNeg(builder.CreateAnd(builder.CreateXor(result, left), builder.CreateXor(result, right)));
  }
  if (opcode == llvm::Instruction::Sub) {
    if (!is_signed) return builder.CreateICmpULT(left, right);
    return builder.CreateIsNeg(builder.CreateAnd(builder.CreateXor(left, right), builder.CreateXor(result, left)));
  }

  const auto widen = [&](llvm::Value* value) { return builder.CreateIntCast(value, builder.getInt64Ty(), is_signed); };
  if (!result->getType()->isIntegerTy(64))
    return builder.CreateICmpNE(builder.CreateMul(widen(left), widen(right)), widen(result));
  llvm::Value* high = call(builder, kernel::Intrinsic::MultiplyHigh, {left, right});
  if (!is_signed) return builder.CreateIsNotNull(high);
  high = builder.CreateSub(high, builder.CreateAnd(builder.CreateAShr(left, 63), right));
  high = builder.CreateSub(high, builder.CreateAnd(builder.CreateAShr(right, 63), left));
  return builder.CreateICmpNE(high, builder.CreateAShr(result, 63));
}

void replace_pair(llvm::Instruction& pair, llvm::Value* first, llvm::Value* second) {
  for (llvm::User* user : llvm::to_vector(pair.users())) {
    auto* member = llvm::cast<llvm::ExtractValueInst>(user);
    replace(*member, member->getIndices().front() == 0 ? first : second);
  }
  replace(pair, nullptr);
}

void expand_overflow_check(llvm::WithOverflowInst& operation) {
  llvm::IRBuilder<> builder(&operation);
  llvm::Value* result = builder.CreateBinOp(operation.getBinaryOp(), operation.getLHS(), operation.getRHS());
  replace_pair(operation, result, overflows(builder, operation, result));
}

/// Version 1.2 has no atomics on reals, and those on 64 bits beyond these two are a further extension.
void expand_atomic(llvm::AtomicRMWInst& update) {
  const auto operation = update.getOperation();
  const bool is_basic = operation == llvm::AtomicRMWInst::Add || operation == llvm::AtomicRMWInst::Xchg;
  if (update.getType()->isIntegerTy(32) || (update.getType()->isIntegerTy(64) && is_basic)) return;

  llvm::Value* old = nullptr;
  passes::emit_before(update, [&](llvm::IRBuilderBase& builder) {
    llvm::IntegerType* bits = builder.getIntNTy(update.getType()->getPrimitiveSizeInBits());
    llvm::BasicBlock* before = builder.GetInsertBlock();
    llvm::BasicBlock* attempt =
        llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), update.getParent());
    llvm::BasicBlock* done =
        llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), update.getParent());
    builder.CreateBr(attempt);
    builder.SetInsertPoint(attempt);
    // The first guess is zero, since a plain load would race with other threads' updates.
    llvm::PHINode* guess = builder.CreatePHI(bits, 2);
    old = builder.CreateBitCast(guess, update.getType());
    llvm::Value* wanted =
        builder.CreateBitCast(llvm::buildAtomicRMWValue(operation, builder, old, update.getValOperand()), bits);
    llvm::Value* pair = builder.CreateAtomicCmpXchg(update.getPointerOperand(), guess, wanted, update.getAlign(),
                                                    update.getOrdering(), update.getOrdering());
    llvm::Value* found = builder.CreateExtractValue(pair, 0);
    guess->addIncoming(llvm::ConstantInt::get(bits, 0), before);
    guess->addIncoming(found, attempt);
    builder.CreateCondBr(builder.CreateICmpEQ(found, guess), done, attempt);
    builder.SetInsertPoint(done);
  });
  replace(update, old);
}

/// Atomics start at 32 bits, so a narrower one exchanges the word around it until the rest of that word holds still.
void widen_exchange(llvm::AtomicCmpXchgInst& exchange) {
  llvm::Type* narrow = exchange.getNewValOperand()->getType();
  if (narrow->getIntegerBitWidth() >= 32) return;

  llvm::Value* old = nullptr;
  passes::emit_before(exchange, [&](llvm::IRBuilderBase& builder) {
    llvm::Type* word = builder.getInt32Ty();
    llvm::Value* address = exchange.getPointerOperand();
    llvm::Value* byte = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt64Ty()), 3);
    llvm::Value* cell = builder.CreatePtrAdd(address, builder.CreateNeg(byte));
    llvm::Value* shift = builder.CreateShl(builder.CreateTrunc(byte, word), 3);
    const auto placed = [&](llvm::Value* value) { return builder.CreateShl(builder.CreateZExt(value, word), shift); };
    llvm::Value* others = builder.CreateNot(placed(llvm::Constant::getAllOnesValue(narrow)));

    llvm::BasicBlock* before = builder.GetInsertBlock();
    auto* attempt = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), exchange.getParent());
    auto* done = llvm::BasicBlock::Create(builder.getContext(), "", before->getParent(), exchange.getParent());
    builder.CreateBr(attempt);
    builder.SetInsertPoint(attempt);
    llvm::PHINode* guess = builder.CreatePHI(word, 2);
    llvm::Value* expected = builder.CreateOr(guess, placed(exchange.getCompareOperand()));
    llvm::Value* wanted = builder.CreateOr(guess, placed(exchange.getNewValOperand()));
    const auto ordering = exchange.getSuccessOrdering();
    llvm::Value* found = builder.CreateExtractValue(
        builder.CreateAtomicCmpXchg(cell, expected, wanted, Align(4), ordering, ordering), 0);
    llvm::Value* rest = builder.CreateAnd(found, others);
    old = builder.CreateTrunc(builder.CreateLShr(found, shift), narrow);
    guess->addIncoming(builder.getInt32(0), before);
    guess->addIncoming(rest, attempt);
    builder.CreateCondBr(builder.CreateICmpEQ(rest, guess), done, attempt);
    builder.SetInsertPoint(done);
  });
  for (llvm::User* user : llvm::make_early_inc_range(exchange.users())) {
    auto& member = llvm::cast<llvm::ExtractValueInst>(*user);
    const bool is_old = member.getIndices().front() == 0;
    replace(member, is_old ? old : llvm::IRBuilder<>(&member).CreateICmpEQ(old, exchange.getCompareOperand()));
  }
  exchange.eraseFromParent();
}

}  // namespace

void expand_operations(llvm::Function& function) {
  using passes::instructions_of;
  for (llvm::MemIntrinsic* operation : instructions_of<llvm::MemIntrinsic>(function))
    expand_block_operation(*operation);
  for (llvm::WithOverflowInst* operation : instructions_of<llvm::WithOverflowInst>(function))
    expand_overflow_check(*operation);
  for (llvm::AtomicRMWInst* update : instructions_of<llvm::AtomicRMWInst>(function)) expand_atomic(*update);
  for (llvm::AtomicCmpXchgInst* exchange : instructions_of<llvm::AtomicCmpXchgInst>(function))
    widen_exchange(*exchange);
  for (llvm::LoadInst* load : instructions_of<llvm::LoadInst>(function)) split_access(*load);
  for (llvm::StoreInst* store : instructions_of<llvm::StoreInst>(function)) split_access(*store);
}

}  // namespace cilica::translator::targets
