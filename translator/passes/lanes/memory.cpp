#include "passes/lanes/memory.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "passes/totals.h"

namespace cilica::translator::lanes {
namespace {

using llvm::Value;

constexpr int64_t kMaxStrideInCells = 4;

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
        access_(access_of(instruction, builder.shapes)),
        indexed_(find_index(address_, builder.shapes)) {}

  Value* emit() {
    if (access_ == Access::LaneByLane) return builder_.lane_by_lane(instruction_);
    if (access_ == Access::Scattered || (access_ == Access::Strided && builder_.is_unrolled)) return scattered();
    const bool masks_well = has_mask_registers(builder_.machine) && can_mask();
    const bool needs_all = access_ == Access::Strided || (access_ == Access::Consecutive && !masks_well);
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
    const auto otherwise = [&] {
      if (shape_.is_linear() && access_ == Access::Consecutive && can_mask()) return regular(first, false);
      return can_gather() ? gather(addresses(), builder_.mask) : builder_.lane_by_lane(instruction_);
    };
    return builder_.choose(holds, [&] { return regular(first, needs_all); }, otherwise);
  }

 private:
  [[nodiscard]] bool can_mask() const {
    if (builder_.is_unrolled) return false;
    return store_ != nullptr ? builder_.machine.isLegalMaskedStore(builder_.wide(cell_), alignment_, 0)
                             : builder_.machine.isLegalMaskedLoad(builder_.wide(cell_), alignment_, 0);
  }

  [[nodiscard]] bool can_gather() const {
    if (builder_.is_unrolled) return false;
    return store_ != nullptr ? builder_.machine.isLegalMaskedScatter(builder_.wide(cell_), alignment_)
                             : builder_.machine.isLegalMaskedGather(builder_.wide(cell_), alignment_);
  }

  Value* stored() { return builder_.vector(store_->getValueOperand()); }

  /// Keeps what is known of the memory.
  Value* finish(llvm::Instruction* made) {
    made->setAAMetadata(instruction_.getAAMetadata());
    if (llvm::isa<llvm::LoadInst>(made)) made->copyMetadata(instruction_, llvm::LLVMContext::MD_invariant_load);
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

    if (std::abs(step) != 1 && !(has_mask_registers(builder_.machine) && can_mask()))
      return unrolled(
          [&](unsigned lane) { return builder_.CreateGEP(cell_, start, builder_.getInt32(cell_of_lane[lane])); });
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

  Value* addresses() { return indexed_ ? address_at(builder_.vector(indexed_->index)) : builder_.vector(address_); }

  Value* gather(Value* addresses, Value* mask) {
    if (store_ == nullptr)
      return finish(builder_.CreateMaskedGather(builder_.wide(cell_), addresses, alignment_, mask));
    return finish(builder_.CreateMaskedScatter(stored(), addresses, alignment_, mask));
  }

  /// One access for each lane, running or not.
  Value* unrolled(llvm::function_ref<Value*(unsigned)> address_of_lane) {
    Value* cells = store_ != nullptr ? stored() : llvm::PoisonValue::get(builder_.wide(cell_));
    for (unsigned lane = 0; lane < builder_.width; ++lane) {
      Value* address = address_of_lane(lane);
      if (store_ != nullptr) {
        finish(builder_.CreateAlignedStore(builder_.CreateExtractElement(cells, lane), address, alignment_));
      } else {
        cells =
            builder_.CreateInsertElement(cells, finish(builder_.CreateAlignedLoad(cell_, address, alignment_)), lane);
      }
    }
    return store_ != nullptr ? nullptr : cells;
  }

  Value* scattered() {
    if (can_gather()) return gather(addresses(), builder_.mask);
    if (store_ == nullptr && indexed_ && !shape_.is_linear()) {
      // Idle lanes read what a running one does.
      Value* running = builder_.in_lane(indexed_->index, builder_.lowest(builder_.bits(builder_.mask)));
      Value* indices = builder_.blend(builder_.mask, builder_.vector(indexed_->index), builder_.splat(running));
      return unrolled([&](unsigned lane) { return address_at(builder_.CreateExtractElement(indices, lane)); });
    }
    const auto address_of_lane = [&](unsigned lane) {
      if (!indexed_ || shape_.is_linear()) return builder_.in_lane(address_, builder_.getInt32(lane));
      return address_at(builder_.in_lane(indexed_->index, builder_.getInt32(lane)));
    };
    return builder_.choose(
        builder_.all(builder_.mask), [&] { return unrolled(address_of_lane); },
        [&] { return builder_.lane_by_lane(instruction_); });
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

bool has_mask_registers(const llvm::TargetTransformInfo& machine) {
  // AVX-512 alone has registers so wide.
  return machine.getRegisterBitWidth(llvm::TargetTransformInfo::RGK_FixedWidthVector) >= 512;
}

Access access_of(const llvm::Instruction& instruction, const Shapes& shapes) {
  llvm::Type* cell = llvm::getLoadStoreType(&instruction);
  Value* address = instruction.getOperand(llvm::isa<llvm::LoadInst>(instruction) ? 0 : 1);
  const Shape shape = shapes.of(*address);
  const auto bytes = static_cast<int64_t>(instruction.getDataLayout().getTypeStoreSize(cell));
  if (!is_plain_cell(*cell) || instruction.isVolatile() || instruction.isAtomic()) return Access::LaneByLane;
  const bool is_regular = shape.is_linear() || (shape.kind == Shape::Likely && find_index(address, shapes));
  if (!is_regular || shape.stride % bytes != 0 || std::abs(shape.stride) > kMaxStrideInCells * bytes)
    return Access::Scattered;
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
