#include "passes/lanes/memory.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/totals.h"

namespace cilica::translator::lanes {
namespace {

using llvm::Value;

constexpr int64_t kMaxStrideInCells = 8;

/// An address that is uniform but for one index, as nearly all are.
struct Indexed {
  llvm::SmallVector<llvm::GetElementPtrInst*, 2> steps;  ///< Outermost first.
  llvm::GetElementPtrInst* varying_step = nullptr;
  Value* index = nullptr;  ///< Signed, and 32 bits wide where it came from 32 bits.
};

std::optional<Indexed> find_index(Value* address, const Shapes& shapes) {
  Indexed found;
  while (!shapes.of(*address).is_uniform()) {
    auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(address);
    if (step == nullptr || step->getNumIndices() != 1) return std::nullopt;
    found.steps.push_back(step);
    address = step->getPointerOperand();
    if (shapes.of(*step->getOperand(1)).is_uniform()) continue;
    if (found.index != nullptr) return std::nullopt;
    found.varying_step = step;
    found.index = step->getOperand(1);
  }
  if (found.index == nullptr) return std::nullopt;
  const auto* cast = llvm::dyn_cast<llvm::CastInst>(found.index);
  if (cast != nullptr && cast->getSrcTy()->isIntegerTy(32) &&
      (llvm::isa<llvm::SExtInst>(cast) || (llvm::isa<llvm::ZExtInst>(cast) && cast->hasNonNeg()))) {
    found.index = cast->getOperand(0);
  }
  return found;
}

Access access_if_scattered(const llvm::Instruction& instruction, const llvm::TargetTransformInfo& machine) {
  llvm::Type* cell = llvm::getLoadStoreType(&instruction);
  if (!is_plain_cell(*cell) || instruction.isVolatile() || instruction.isAtomic()) return Access::LaneByLane;
  auto* cells = llvm::FixedVectorType::get(cell, 16);
  const llvm::Align alignment = llvm::getLoadStoreAlignment(&instruction);
  const bool is_legal = llvm::isa<llvm::LoadInst>(instruction) ? machine.isLegalMaskedGather(cells, alignment)
                                                               : machine.isLegalMaskedScatter(cells, alignment);
  return is_legal ? Access::Scattered : Access::LaneByLane;
}

/// A load or a store. Each way of making it gives the loaded vector, or null for a store.
class Transfer {
 public:
  Transfer(LaneBuilder& builder, llvm::Instruction& instruction)
      : builder_(builder),
        instruction_(instruction),
        store_(llvm::dyn_cast<llvm::StoreInst>(&instruction)),
        address_(llvm::getLoadStorePointerOperand(&instruction)),
        cell_(llvm::getLoadStoreType(&instruction)),
        cell_bytes_(static_cast<int64_t>(instruction.getDataLayout().getTypeStoreSize(cell_))),
        alignment_(llvm::commonAlignment(llvm::getLoadStoreAlignment(&instruction), cell_bytes_)),
        shape_(builder.shapes.of(*address_)),
        access_(access_of(instruction, builder.shapes, builder.machine)),
        indexed_(find_index(address_, builder.shapes)) {}

  Value* emit() {
    if (access_ >= Access::Scattered) return scattered();
    const bool needs_all = access_ == Access::Strided || (access_ == Access::Consecutive && !can_mask(builder_.width));
    Value* holds = needs_all ? builder_.all(builder_.mask) : builder_.getTrue();
    Value* first = nullptr;
    if (shape_.is_linear()) {
      first = builder_.scalar(address_);
    } else {
      Value* indices = builder_.vector(indexed_->index);
      Value* index = builder_.CreateExtractElement(indices, uint64_t{0});
      Value* strays = builder_.CreateICmpNE(indices, builder_.ramp(index, builder_.shapes.of(*indexed_->index).stride));
      if (!needs_all) holds = builder_.CreateTrunc(builder_.bits(builder_.mask), builder_.getInt1Ty());
      holds = builder_.CreateLogicalAnd(holds, builder_.CreateNot(builder_.any(builder_.where(strays))));
      first = address_at(index);
    }
    return builder_.choose(holds, [&] { return regular(first, needs_all); }, [&] { return scattered(); });
  }

 private:
  [[nodiscard]] bool can_mask(unsigned count) const {
    auto* cells = llvm::FixedVectorType::get(cell_, count);
    return store_ != nullptr ? builder_.machine.isLegalMaskedStore(cells, alignment_, 0)
                             : builder_.machine.isLegalMaskedLoad(cells, alignment_, 0);
  }

  Value* stored() { return builder_.vector(store_->getValueOperand()); }

  /// Keeps the alias scopes.
  Value* finish(llvm::Instruction* made) {
    made->setAAMetadata(instruction_.getAAMetadata());
    return store_ != nullptr ? nullptr : made;
  }

  /// The uniform offsets go first, so that the back end sees one base and one index.
  Value* address_at(Value* index) {
    Value* address = builder_.scalar(indexed_->steps.back()->getPointerOperand());
    for (llvm::GetElementPtrInst* step : indexed_->steps) {
      if (step != indexed_->varying_step)
        address = builder_.CreateGEP(step->getSourceElementType(), address, builder_.scalar(step->getOperand(1)));
    }
    return builder_.CreateGEP(indexed_->varying_step->getSourceElementType(), address, index);
  }

  Value* regular(Value* first, bool all_run) {
    if (access_ == Access::OneCell) return one_cell(first);
    if (access_ == Access::Strided) return strided(first);
    if (store_ == nullptr) {
      if (all_run) return finish(builder_.CreateAlignedLoad(builder_.wide(cell_), first, alignment_));
      return finish(builder_.CreateMaskedLoad(builder_.wide(cell_), first, alignment_, builder_.mask));
    }
    if (all_run) return finish(builder_.CreateAlignedStore(stored(), first, alignment_));
    return finish(builder_.CreateMaskedStore(stored(), first, alignment_, builder_.mask));
  }

  Value* one_cell(Value* address) {
    if (store_ == nullptr) return builder_.splat(finish(builder_.CreateAlignedLoad(cell_, address, alignment_)));
    Value* lane = builder_.lowest(builder_.bits(builder_.mask));
    return finish(builder_.CreateAlignedStore(builder_.in_lane(store_->getValueOperand(), lane), address, alignment_));
  }

  /// All lanes run, so all that lies between their cells belongs to the same array. Other threads may be writing it.
  Value* strided(Value* first) {
    const int64_t step = shape_.stride / cell_bytes_;
    const int64_t last = builder_.width - 1;
    const int64_t lowest = std::min<int64_t>(step * last, 0);
    const auto stretch = static_cast<unsigned>(std::abs(step) * builder_.width);
    Value* start = builder_.CreateGEP(cell_, first, llvm::ConstantInt::getSigned(builder_.getInt32Ty(), lowest));
    llvm::SmallVector<int> cell_of_lane;
    for (int64_t lane = 0; lane <= last; ++lane) cell_of_lane.push_back(static_cast<int>((lane * step) - lowest));
    if (store_ == nullptr) return load_stretch(start, cell_of_lane, static_cast<unsigned>((std::abs(step) * last) + 1));

    if (std::abs(step) != 1 && !can_mask(stretch)) return builder_.lane_by_lane(instruction_);
    llvm::SmallVector<int> lane_of_cell(stretch, llvm::PoisonMaskElem);
    for (const auto& [lane, cell] : llvm::enumerate(cell_of_lane)) lane_of_cell[cell] = static_cast<int>(lane);
    const auto is_written =
        llvm::map_to_vector(lane_of_cell, [&](int lane) -> llvm::Constant* { return builder_.getInt1(lane >= 0); });
    return finish(builder_.CreateMaskedStore(builder_.CreateShuffleVector(stored(), lane_of_cell), start, alignment_,
                                             llvm::ConstantVector::get(is_written)));
  }

  /// In whole vectors. The last overlaps the one before it, so that nothing past the last lane's cell is touched.
  Value* load_stretch(Value* start, llvm::MutableArrayRef<int> cell_of_lane, unsigned length) {
    const unsigned width = builder_.width;
    llvm::SmallVector<Value*> parts;
    for (unsigned at = 0; at < length; at += width) {
      Value* address = builder_.CreateConstGEP1_32(cell_, start, std::min(at, length - width));
      parts.push_back(finish(builder_.CreateAlignedLoad(builder_.wide(cell_), address, alignment_)));
    }
    const auto overlap = static_cast<int>((parts.size() * width) - length);
    for (int& cell : cell_of_lane) cell += static_cast<size_t>(cell) >= (parts.size() - 1) * width ? overlap : 0;
    return builder_.CreateShuffleVector(parts.size() == 1 ? parts[0] : llvm::concatenateVectors(builder_, parts),
                                        cell_of_lane);
  }

  Value* scattered() {
    if (access_if_scattered(instruction_, builder_.machine) == Access::LaneByLane)
      return builder_.lane_by_lane(instruction_);
    Value* addresses = indexed_ ? address_at(builder_.vector(indexed_->index)) : builder_.vector(address_);
    if (store_ == nullptr)
      return finish(builder_.CreateMaskedGather(builder_.wide(cell_), addresses, alignment_, builder_.mask));
    return finish(builder_.CreateMaskedScatter(stored(), addresses, alignment_, builder_.mask));
  }

  LaneBuilder& builder_;
  llvm::Instruction& instruction_;
  llvm::StoreInst* store_;
  Value* address_;
  llvm::Type* cell_;
  int64_t cell_bytes_;
  llvm::Align alignment_;
  Shape shape_;
  Access access_;
  std::optional<Indexed> indexed_;
};

std::optional<llvm::RecurKind> reduction_for(llvm::AtomicRMWInst::BinOp operation) {
  using Atomic = llvm::AtomicRMWInst;
  using Kind = llvm::RecurKind;
  constexpr std::array<std::pair<Atomic::BinOp, Kind>, 10> kKinds{{{Atomic::Add, Kind::Add},
                                                                   {Atomic::Sub, Kind::Add},
                                                                   {Atomic::And, Kind::And},
                                                                   {Atomic::Or, Kind::Or},
                                                                   {Atomic::Xor, Kind::Xor},
                                                                   {Atomic::Min, Kind::SMin},
                                                                   {Atomic::Max, Kind::SMax},
                                                                   {Atomic::UMin, Kind::UMin},
                                                                   {Atomic::UMax, Kind::UMax},
                                                                   {Atomic::FAdd, Kind::FAdd}}};
  const auto* found = std::ranges::find(kKinds, operation, &std::pair<Atomic::BinOp, Kind>::first);
  return found != kKinds.end() ? std::optional(found->second) : std::nullopt;
}

/// Each lane's sum of itself and the lanes below it.
Value* running_sums(LaneBuilder& builder, Value* values) {
  for (unsigned distance = 1; distance < builder.width; distance *= 2) {
    Value* below = builder.CreateShuffleVector(llvm::Constant::getNullValue(values->getType()), values,
                                               llvm::createSequentialMask(builder.width - distance, builder.width, 0));
    values = builder.CreateAdd(values, below);
  }
  return values;
}

Value* combine(LaneBuilder& builder, llvm::AtomicRMWInst& update) {
  const llvm::RecurKind kind = *reduction_for(update.getOperation());
  Value* operands = builder.blend(builder.mask, builder.vector(update.getValOperand()),
                                  builder.splat(passes::identity_of(update.getOperation(), update.getType())));
  Value* total = llvm::createSimpleReduction(builder, operands, kind);
  if (kind == llvm::RecurKind::FAdd) llvm::cast<llvm::Instruction>(total)->setHasAllowReassoc(true);
  Value* old = builder.copy(
      update, [&](Value* operand) { return operand->getType()->isPointerTy() ? builder.scalar(operand) : total; });
  if (update.use_empty()) return nullptr;
  Value* before = builder.CreateSub(running_sums(builder, operands), operands);
  return builder.CreateAdd(builder.splat(old), before);
}

}  // namespace

Access access_of(const llvm::Instruction& instruction, const Shapes& shapes, const llvm::TargetTransformInfo& machine) {
  llvm::Type* cell = llvm::getLoadStoreType(&instruction);
  Value* address = instruction.getOperand(llvm::isa<llvm::LoadInst>(instruction) ? 0 : 1);
  const Shape shape = shapes.of(*address);
  const auto bytes = static_cast<int64_t>(instruction.getDataLayout().getTypeStoreSize(cell));
  const bool is_regular = shape.is_linear() || (shape.kind == Shape::Likely && find_index(address, shapes));
  if (!is_regular || !is_plain_cell(*cell) || instruction.isVolatile() || instruction.isAtomic() ||
      shape.stride % bytes != 0 || std::abs(shape.stride) > kMaxStrideInCells * bytes) {
    return access_if_scattered(instruction, machine);
  }
  if (shape.stride == 0) return Access::OneCell;
  return shape.stride == bytes ? Access::Consecutive : Access::Strided;
}

bool can_combine(const llvm::Instruction& atomic, const Shapes& shapes) {
  const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&atomic);
  return update != nullptr && shapes.of(*update->getPointerOperand()).is_uniform() &&
         reduction_for(update->getOperation()) &&
         (update->use_empty() || update->getOperation() == llvm::AtomicRMWInst::Add);
}

Value* emit_access(LaneBuilder& builder, llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) return Transfer(builder, instruction).emit();
  if (can_combine(instruction, builder.shapes)) return combine(builder, llvm::cast<llvm::AtomicRMWInst>(instruction));
  return builder.lane_by_lane(instruction);
}

}  // namespace cilica::translator::lanes
