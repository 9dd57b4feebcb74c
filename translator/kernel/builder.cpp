#include "kernel/builder.h"

#include <llvm/IR/MDBuilder.h>

#include <cmath>

namespace cilica::translator::kernel {

llvm::Type* type_of(llvm::LLVMContext& context, const Piece& piece) {
  if (piece.kind == Piece::Pointer) return llvm::PointerType::getUnqual(context);
  if (piece.kind != Piece::Real) return llvm::Type::getIntNTy(context, 8 * piece.size);
  return piece.size == 4 ? llvm::Type::getFloatTy(context) : llvm::Type::getDoubleTy(context);
}

llvm::StructType* array_type(llvm::LLVMContext& context, uint32_t rank) {
  llvm::SmallVector<llvm::Type*> members;
  for (const Piece& piece : array_layout(rank).pieces) members.push_back(type_of(context, piece));
  return llvm::StructType::get(context, members);
}

Builder::Builder(Draft& draft, llvm::Function& function)
    : IRBuilder(function.getContext()), draft_(draft), function_(function) {
  SetInsertPoint(create_block());
  set_position(0);
}

void Builder::set_position(uint32_t position) {
  SetCurrentDebugLocation(llvm::DILocation::get(getContext(), position + 1, 0, function_.getSubprogram()));
}

llvm::BasicBlock* Builder::create_block() { return llvm::BasicBlock::Create(getContext(), "", &function_); }

void Builder::raise(uint32_t reason, llvm::Value* value, llvm::Value* limit, llvm::Value* text) {
  if (text == nullptr) text = llvm::ConstantPointerNull::get(getPtrTy());
  call(*this, Intrinsic::Raise,
       {getInt32(reason), CreateSExt(value, getInt64Ty()), CreateZExt(limit, getInt64Ty()), text});
  CreateUnreachable();
}

void Builder::raise(FaultKind kind, std::string description, llvm::Value* text) {
  raise(draft_.add_fault_reason(kind, std::move(description)), getInt64(0), getInt64(0), text);
}

void Builder::raise_if(llvm::Value* condition, FaultKind kind, llvm::Value* value, llvm::Value* limit) {
  if (condition == getFalse()) return;
  llvm::BasicBlock* faulted = create_block();
  llvm::BasicBlock* passed = create_block();
  CreateCondBr(condition, faulted, passed, llvm::MDBuilder(getContext()).createUnlikelyBranchWeights());
  SetInsertPoint(faulted);
  raise(draft_.add_fault_reason(kind, {}), value, limit, nullptr);
  SetInsertPoint(passed);
}

void Builder::fault_if(llvm::Value* condition, FaultKind kind) { raise_if(condition, kind, getInt64(0), getInt64(0)); }

void Builder::check_index(llvm::Value* index, llvm::Value* length) {
  raise_if(CreateICmpUGE(index, CreateZExt(length, index->getType())), FaultKind::Index, index, length);
}

void Builder::refuse(Refusal refusal, llvm::Value* subject) {
  if (subject == nullptr) subject = llvm::ConstantPointerNull::get(getPtrTy());
  call(*this, Intrinsic::Refuse, {getInt32(draft_.add_refusal(std::move(refusal))), subject});
}

llvm::Value* Builder::shift(llvm::Instruction::BinaryOps operation, llvm::Value* value, llvm::Value* count) {
  llvm::Type* type = value->getType();
  return CreateBinOp(operation, value, CreateAnd(CreateZExtOrTrunc(count, type), type->getIntegerBitWidth() - 1));
}

llvm::Value* Builder::divide(llvm::Instruction::BinaryOps operation, llvm::Value* left, llvm::Value* right) {
  fault_if(CreateIsNull(right), FaultKind::DivideByZero);
  if (operation == llvm::Instruction::SDiv || operation == llvm::Instruction::SRem) {
    llvm::Value* is_minus_one = CreateICmpEQ(right, llvm::Constant::getAllOnesValue(right->getType()));
    llvm::Value* lowest = getInt(llvm::APInt::getSignedMinValue(left->getType()->getIntegerBitWidth()));
    if (is_minus_one != getFalse()) fault_if(CreateAnd(is_minus_one, CreateICmpEQ(left, lowest)), FaultKind::Overflow);
  }
  return CreateBinOp(operation, left, right);
}

llvm::Value* Builder::checked(llvm::Intrinsic::ID operation, llvm::Value* left, llvm::Value* right) {
  llvm::Value* result = CreateBinaryIntrinsic(operation, left, right);
  fault_if(CreateExtractValue(result, 1), FaultKind::Overflow);
  return CreateExtractValue(result, 0);
}

llvm::Value* Builder::saturate(llvm::Value* real, llvm::IntegerType* to, bool to_signed) {
  return CreateIntrinsic(to, to_signed ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat, {real});
}

void Builder::check_fits(llvm::Value* number, bool from_signed, unsigned to_bits, bool to_signed) {
  llvm::Type* type = number->getType();
  const unsigned value_bits = to_signed ? to_bits - 1 : to_bits;
  if (type->isFloatingPointTy()) {
    // Both bounds are exact in either format.
    const double end = std::ldexp(1.0, static_cast<int>(value_bits));
    llvm::Value* whole = CreateUnaryIntrinsic(llvm::Intrinsic::trunc, number);
    llvm::Value* is_low = CreateFCmpULT(whole, llvm::ConstantFP::get(type, to_signed ? -end : 0.0));
    fault_if(CreateOr(is_low, CreateFCmpOGE(whole, llvm::ConstantFP::get(type, end))), FaultKind::Overflow);
    return;
  }

  const unsigned from_bits = type->getIntegerBitWidth();
  if (from_signed && to_signed) {
    if (to_bits >= from_bits) return;
    fault_if(CreateICmpNE(CreateSExt(CreateTrunc(number, getIntNTy(to_bits)), type), number), FaultKind::Overflow);
    return;
  }
  const unsigned allowed_bits = std::min(value_bits, from_signed ? from_bits - 1 : from_bits);
  if (allowed_bits == from_bits) return;
  fault_if(CreateICmpUGT(number, getInt(llvm::APInt::getLowBitsSet(from_bits, allowed_bits))), FaultKind::Overflow);
}

llvm::Value* Builder::maths(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (llvm::Value* argument : arguments) types.push_back(argument->getType());
  const std::string symbol = ("cilica_" + name + (types.front()->isFloatTy() ? "_f32" : "_f64")).str();
  llvm::CallInst* result_value =
      CreateCall(draft_.module().getOrInsertFunction(symbol, llvm::FunctionType::get(result, types, false)), arguments);
  result_value->setDoesNotAccessMemory();
  result_value->setDoesNotThrow();
  result_value->addFnAttr(llvm::Attribute::WillReturn);
  return result_value;
}

llvm::AllocaInst* Builder::stack_slot(const Layout& layout) {
  return new llvm::AllocaInst(llvm::ArrayType::get(getInt8Ty(), layout.size), kGeneric, nullptr,
                              llvm::Align(layout.alignment), "", function_.getEntryBlock().begin());
}

llvm::Value* Builder::allocate(llvm::Value* bytes) {
  llvm::Value* size = CreateZExt(bytes, getInt64Ty());
  llvm::Value* memory = call(*this, Intrinsic::Allocate, size);
  CreateMemSet(memory, getInt8(0), size, llvm::Align(8));
  return memory;
}

llvm::Value* Builder::offset(llvm::Value* address, uint32_t bytes) {
  return bytes == 0 ? address : CreateInBoundsPtrAdd(address, getInt32(bytes));
}

void Builder::copy(llvm::Value* to, llvm::Value* from, const Layout& layout) {
  const auto alignment = [&](const Piece& piece) {
    return llvm::commonAlignment(llvm::Align(layout.alignment), piece.offset);
  };
  for (const Piece& piece : layout.pieces) {
    llvm::Value* source = offset(from, piece.offset);
    llvm::Value* destination = offset(to, piece.offset);
    if (piece.kind == Piece::Bytes) {
      CreateMemCpy(destination, alignment(piece), source, alignment(piece), piece.size);
    } else {
      CreateAlignedStore(CreateAlignedLoad(type_of(getContext(), piece), source, alignment(piece)), destination,
                         alignment(piece));
    }
  }
}

void Builder::clear(llvm::Value* address, const Layout& layout) {
  CreateMemSet(address, getInt8(0), layout.size, llvm::Align(layout.alignment));
}

llvm::Value* Builder::make_array(llvm::Value* data, llvm::ArrayRef<llvm::Value*> lengths) {
  llvm::Value* array = CreateInsertValue(llvm::PoisonValue::get(array_type(getContext(), lengths.size())), data, 0);
  array = CreateInsertValue(array, getInt32(1), 1);
  for (const auto& [axis, length] : llvm::enumerate(lengths)) array = CreateInsertValue(array, length, 2 + axis);
  return array;
}

llvm::Value* Builder::new_array(uint32_t element_bytes, llvm::ArrayRef<llvm::Value*> lengths) {
  llvm::Value* bytes = getInt64(element_bytes);
  llvm::SmallVector<llvm::Value*> words;
  for (llvm::Value* length : lengths) {
    check_fits(length, true, 31, false);
    words.push_back(CreateTrunc(length, getInt32Ty()));
    // Clamped far above any frame, so that three lengths cannot wrap round to a small size.
    bytes = CreateBinaryIntrinsic(llvm::Intrinsic::umin, CreateMul(bytes, CreateZExt(words.back(), getInt64Ty())),
                                  getInt64(UINT32_MAX));
  }
  return make_array(allocate(bytes), words);
}

llvm::Value* Builder::array_parameter(uint32_t index) {
  const Parameter& parameter = draft_.kernel().signature.parameters.at(index);
  llvm::MDNode* range =
      llvm::MDBuilder(getContext()).createRange(llvm::APInt(32, 0), llvm::APInt(32, kMaxArrayElements + 1));
  llvm::SmallVector<llvm::Value*> lengths;
  for (uint32_t axis = 0; axis < parameter.rank; ++axis) {
    llvm::LoadInst* length = CreateLoad(getInt32Ty(), argument_at(*this, parameter.offset + ArraySlot::bytes(axis)));
    length->setMetadata(llvm::LLVMContext::MD_range, range);
    length->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(getContext(), {}));
    lengths.push_back(length);
  }
  llvm::Value* array = make_array(call(*this, Intrinsic::Array, getInt32(index)), lengths);
  if (!parameter.is_nullable) return array;
  llvm::LoadInst* null_bit =
      CreateLoad(getInt32Ty(), argument_at(*this, parameter.offset + ArraySlot::bytes(0) + sizeof(uint32_t)));
  null_bit->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(getContext(), {}));
  return CreateInsertValue(array, CreateXor(null_bit, ArraySlot::kNull >> 32), 1);
}

llvm::Value* Builder::load_array(llvm::Value* address, uint32_t rank) {
  const Layout layout = array_layout(rank);
  llvm::Value* array = llvm::PoisonValue::get(array_type(getContext(), rank));
  for (const auto& [member, piece] : llvm::enumerate(layout.pieces)) {
    array = CreateInsertValue(array, CreateLoad(type_of(getContext(), piece), offset(address, piece.offset)), member);
  }
  return array;
}

void Builder::store_array(llvm::Value* array, llvm::Value* address) {
  const Layout layout = array_layout(array->getType()->getStructNumElements() - 2);
  for (const auto& [member, piece] : llvm::enumerate(layout.pieces)) {
    CreateStore(CreateExtractValue(array, member), offset(address, piece.offset));
  }
}

llvm::Value* Builder::element_address(llvm::Value* array, uint32_t element_bytes,
                                      llvm::ArrayRef<llvm::Value*> indices) {
  llvm::Value* flat = nullptr;
  for (const auto& [axis, index] : llvm::enumerate(indices)) {
    llvm::Value* length = array_length(array, axis);
    // A null array is empty too, and the limit tells the host which it was.
    llvm::Value* limit =
        CreateSelect(is_null_array(array), getInt64(ArraySlot::kNull), CreateZExt(length, getInt64Ty()));
    raise_if(CreateICmpUGE(index, CreateZExt(length, index->getType())), FaultKind::Index, index, limit);
    llvm::Value* word = CreateTrunc(index, getInt32Ty());
    // No array has more than 2^31 - 1 elements, so nothing here wraps.
    flat = flat == nullptr ? word : CreateAdd(CreateMul(flat, length, "", true, true), word, "", true, true);
  }
  return CreateGEP(llvm::ArrayType::get(getInt8Ty(), element_bytes), array_data(array),
                   CreateZExt(flat, getInt64Ty(), "", /*IsNonNeg=*/true), "",
                   llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap());
}

}  // namespace cilica::translator::kernel
