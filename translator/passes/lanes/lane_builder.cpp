#include "passes/lanes/lane_builder.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>

namespace cilica::translator::lanes {

bool is_plain_cell(const llvm::Type& type) {
  if (!type.isIntegerTy()) return type.isPointerTy() || type.isFloatTy() || type.isDoubleTy();
  return llvm::is_contained({8U, 16U, 32U, 64U}, type.getIntegerBitWidth());
}

llvm::Value* LaneBuilder::vector(llvm::Value* original) {
  const Shape shape = shapes.of(*original);
  return shape.is_linear() ? ramp(scalar(original), shape.stride) : made_.at(original);
}

llvm::Value* LaneBuilder::in_lane(llvm::Value* original, llvm::Value* lane) {
  const Shape shape = shapes.of(*original);
  if (!shape.is_linear()) return extract(made_.at(original), lane);
  if (shape.is_uniform()) return scalar(original);
  return advance(scalar(original), CreateMul(lane, llvm::ConstantInt::getSigned(getInt32Ty(), shape.stride)));
}

llvm::Value* LaneBuilder::advance(llvm::Value* first, llvm::Value* distance) {
  if (first->getType()->isPointerTy()) return CreatePtrAdd(first, distance);
  if (distance->getType()->isVectorTy()) first = splat(first);
  return CreateAdd(first, CreateSExtOrTrunc(distance, first->getType()));
}

llvm::Value* LaneBuilder::ramp(llvm::Value* first, int64_t stride) {
  if (stride == 0) return splat(first);
  llvm::SmallVector<llvm::Constant*> steps;
  for (int64_t lane = 0; lane < width; ++lane)
    steps.push_back(llvm::ConstantInt::getSigned(getInt32Ty(), lane * stride));
  return advance(first, llvm::ConstantVector::get(steps));
}

llvm::Type* LaneBuilder::wide(llvm::Type* type) const {
  if (!type->isStructTy()) return llvm::FixedVectorType::get(type, width);
  return llvm::StructType::get(getContext(),
                               llvm::map_to_vector(type->subtypes(), [&](llvm::Type* member) { return wide(member); }));
}

llvm::Value* LaneBuilder::by_member(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> member) {
  llvm::Value* whole = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < type->getStructNumElements(); ++i) whole = CreateInsertValue(whole, member(i), i);
  return whole;
}

llvm::Value* LaneBuilder::splat(llvm::Value* value) {
  if (!value->getType()->isStructTy()) return CreateVectorSplat(width, value);
  return by_member(wide(value->getType()), [&](unsigned i) { return splat(CreateExtractValue(value, i)); });
}

llvm::Value* LaneBuilder::blend(llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false) {
  if (!if_true->getType()->isStructTy()) return CreateSelect(condition, if_true, if_false);
  return by_member(if_true->getType(), [&](unsigned i) {
    llvm::Value* member = CreateExtractValue(if_true, i);
    return blend(condition, member, CreateExtractValue(if_false, i));
  });
}

llvm::Value* LaneBuilder::extract(llvm::Value* vectors, llvm::Value* lane) {
  if (!vectors->getType()->isStructTy()) return CreateExtractElement(vectors, lane);
  const auto members =
      llvm::map_to_vector(vectors->getType()->subtypes(), [](llvm::Type* member) { return member->getScalarType(); });
  return by_member(llvm::StructType::get(getContext(), members),
                   [&](unsigned i) { return extract(CreateExtractValue(vectors, i), lane); });
}

llvm::Value* LaneBuilder::insert(llvm::Value* vectors, llvm::Value* value, llvm::Value* lane) {
  if (!vectors->getType()->isStructTy()) return CreateInsertElement(vectors, value, lane);
  return by_member(vectors->getType(), [&](unsigned i) {
    llvm::Value* member = CreateExtractValue(vectors, i);
    return insert(member, CreateExtractValue(value, i), lane);
  });
}

llvm::Value* LaneBuilder::bits(llvm::Value* lanes) {
  if (!is_unrolled) return CreateBitCast(lanes, getIntNTy(width));
  llvm::Value* word = getInt32(0);
  for (unsigned lane = 0; lane < width; ++lane)
    word = CreateOr(CreateShl(CreateZExt(CreateExtractElement(lanes, lane), getInt32Ty()), lane), word);
  return word;
}

llvm::Value* LaneBuilder::any(llvm::Value* lanes) {
  if (!is_unrolled) return CreateIsNotNull(bits(lanes));
  llvm::Value* found = CreateExtractElement(lanes, uint64_t{0});
  for (unsigned lane = 1; lane < width; ++lane) found = CreateOr(found, CreateExtractElement(lanes, lane));
  return found;
}

llvm::Value* LaneBuilder::lowest(llvm::Value* lane_bits) {
  return CreateZExtOrTrunc(CreateBinaryIntrinsic(llvm::Intrinsic::cttz, lane_bits, getTrue()), getInt32Ty());
}

llvm::AllocaInst* LaneBuilder::create_slot(llvm::Type* type) {
  constexpr uint64_t kCacheLine = 64;
  const llvm::Align alignment = std::min(function_.getDataLayout().getPrefTypeAlign(type), llvm::Align(kCacheLine));
  return new llvm::AllocaInst(type, 0, nullptr, alignment, "", function_.getEntryBlock().begin());
}

void LaneBuilder::branch_mostly_to(llvm::Value* condition, llvm::BasicBlock* likely, llvm::BasicBlock* unlikely) {
  CreateCondBr(condition, likely, unlikely, llvm::MDBuilder(getContext()).createLikelyBranchWeights());
}

llvm::Value* LaneBuilder::choose(llvm::Value* condition, Emit likely, Emit unlikely) {
  if (condition == getTrue()) return likely();
  const std::array starts{create_block(), create_block()};
  llvm::BasicBlock* after = create_block();
  branch_mostly_to(condition, starts[0], starts[1]);
  llvm::PHINode* merged = nullptr;
  for (const auto& [start, emit] : llvm::zip(starts, std::array{likely, unlikely})) {
    SetInsertPoint(start);
    if (llvm::Value* value = emit()) {
      if (merged == nullptr) merged = llvm::PHINode::Create(value->getType(), 2, "", after);
      merged->addIncoming(value, GetInsertBlock());
    }
    CreateBr(after);
  }
  SetInsertPoint(after);
  return merged;
}

llvm::Instruction* LaneBuilder::copy(const llvm::Instruction& original,
                                     llvm::function_ref<llvm::Value*(llvm::Value*)> operand) {
  llvm::Instruction* made = original.clone();
  for (llvm::Use& use : made->operands()) use.set(operand(use.get()));
  return Insert(made);
}

llvm::Value* LaneBuilder::each_lane_in_turn(llvm::Instruction& original) {
  llvm::Value* results = original.use_empty() ? nullptr : llvm::PoisonValue::get(wide(original.getType()));
  for (unsigned lane = 0; lane < width; ++lane) {
    const auto run = [&]() -> llvm::Value* {
      llvm::Value* result = copy(original, [&](llvm::Value* operand) { return in_lane(operand, getInt32(lane)); });
      return results != nullptr ? insert(results, result, getInt32(lane)) : nullptr;
    };
    results = choose(CreateExtractElement(mask, lane), run, [&] { return results; });
  }
  return results;
}

llvm::Value* LaneBuilder::lane_by_lane(llvm::Instruction& original) {
  if (is_unrolled) return each_lane_in_turn(original);
  // A lane is far cheaper to reach in memory than in registers.
  llvm::SmallDenseMap<llvm::Value*, llvm::AllocaInst*> cells;
  for (llvm::Value* operand : original.operand_values()) {
    if (shapes.of(*operand).is_linear() || !is_plain_cell(*operand->getType())) continue;
    llvm::AllocaInst* slot = cells[operand] = create_slot(wide(operand->getType()));
    CreateAlignedStore(vector(operand), slot, slot->getAlign());
  }
  llvm::Type* type = original.getType();
  llvm::AllocaInst* results = original.use_empty() ? nullptr : create_slot(wide(type));
  const auto load_results = [&] { return CreateAlignedLoad(wide(type), results, results->getAlign()); };

  llvm::Value* running = bits(mask);
  llvm::BasicBlock* before = GetInsertBlock();
  llvm::BasicBlock* body = create_block();
  llvm::BasicBlock* after = create_block();
  CreateBr(body);
  SetInsertPoint(body);
  llvm::PHINode* left = CreatePHI(running->getType(), 2);
  llvm::Value* lane = lowest(left);
  llvm::Value* result = copy(original, [&](llvm::Value* operand) -> llvm::Value* {
    llvm::AllocaInst* slot = cells.lookup(operand);
    if (slot == nullptr) return in_lane(operand, lane);
    return CreateLoad(operand->getType(), CreateInBoundsGEP(operand->getType(), slot, lane));
  });
  if (results != nullptr && is_plain_cell(*type)) {
    CreateStore(result, CreateInBoundsGEP(type, results, lane));
  } else if (results != nullptr) {
    CreateAlignedStore(insert(load_results(), result, lane), results, results->getAlign());
  }
  llvm::Value* rest = CreateAnd(left, CreateSub(left, getIntN(width, 1)));
  left->addIncoming(running, before);
  left->addIncoming(rest, body);
  CreateCondBr(CreateIsNotNull(rest), body, after);
  SetInsertPoint(after);
  return results != nullptr ? load_results() : nullptr;
}

}  // namespace cilica::translator::lanes
