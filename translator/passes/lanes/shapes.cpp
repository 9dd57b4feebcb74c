#include "passes/lanes/shapes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;

constexpr Shape kUniform{Shape::Linear, 0};
constexpr Shape kVarying{Shape::Varying, 0};
/// A whole vector of such steps is still small beside 2^31.
constexpr int64_t kMaxStride = 1 << 20;
/// Shorter rows would leave most lanes idle.
constexpr int64_t kShortestRow = 32;

Shape make(Shape::Kind kind, int64_t stride) {
  return kind == Shape::Varying || std::abs(stride) > kMaxStride ? kVarying : Shape{kind, stride};
}

Shape likely(Shape shape) { return make(std::max(shape.kind, Shape::Likely), shape.stride); }
Shape sum(Shape left, Shape right) { return make(std::max(left.kind, right.kind), left.stride + right.stride); }

Shape scaled(Shape shape, int64_t factor) {
  if (shape.stride == 0) return shape;
  return factor < -kMaxStride || factor > kMaxStride ? kVarying : make(shape.kind, shape.stride * factor);
}

Shape meet(Shape left, Shape right) {
  if (left.kind == Shape::Unknown || right.kind == Shape::Unknown) return left.kind == Shape::Unknown ? right : left;
  return left.stride == right.stride ? make(std::max(left.kind, right.kind), left.stride) : kVarying;
}

std::optional<int64_t> constant_of(const llvm::Value& value) {
  const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(&value);
  return constant != nullptr ? constant->getValue().trySExtValue() : std::nullopt;
}

bool is_known_at_launch(const llvm::Value& value, int depth = 10) {
  if (llvm::isa<llvm::ConstantInt>(value) || kernel::intrinsic_of(value) == Intrinsic::Position) return true;
  if (passes::argument_offset(value)) return true;
  if (depth == 0 ||
      !llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::ICmpInst, llvm::SelectInst, llvm::FreezeInst>(value))
    return false;
  return llvm::all_of(llvm::cast<llvm::Instruction>(value).operand_values(),
                      [&](const llvm::Value* operand) { return is_known_at_launch(*operand, depth - 1); });
}

bool leads_to_address(const llvm::Value& value) {
  llvm::SmallSetVector<const llvm::Value*, 16> reached;
  reached.insert(&value);
  for (size_t i = 0; i < reached.size(); ++i) {
    for (const llvm::User* user : reached[i]->users()) {
      if (llvm::isa<llvm::GetElementPtrInst>(user)) return true;
      if (user->getType()->isIntegerTy() && !user->getType()->isIntegerTy(1)) reached.insert(user);
    }
  }
  return false;
}

}  // namespace

Shapes::Shapes(Schedule& schedule, const LocalArrays& locals, kernel::Position axis, Running running)
    : schedule_(schedule), locals_(locals), axis_(axis), running_(running) {
  // Shapes start hopeful and only ever worsen.
  for (bool changed = true; changed;) {
    changed = false;
    for (const auto& [number, stop] : llvm::enumerate(schedule.stops())) {
      for (llvm::Instruction& instruction : *stop.block) {
        const Shape before = of(instruction);
        const Shape after = meet(before, derive(instruction));
        shapes_[&instruction] = after;
        changed |= after != before;
      }
      if (stop.successors.size() == 2 && !stop.diverges && !of(*stop.block->getTerminator()).is_uniform())
        schedule.diverge_at(number);
    }
  }
}

Shape Shapes::of(const llvm::Value& value) const {
  return llvm::isa<llvm::Instruction>(value) ? shapes_.lookup(&value) : kUniform;
}

bool Shapes::is_axis(const llvm::Value& value) const {
  return kernel::intrinsic_of(value) == Intrinsic::Position &&
         kernel::constant_operand(llvm::cast<llvm::CallInst>(value), 0) == axis_;
}

Shape Shapes::derive(llvm::Instruction& instruction) {
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) return of_phi(*phi);
  if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
    return make(Shape::Linear, locals_.stride(*slot));
  if (passes::atomic_address(instruction) != nullptr) return kVarying;
  if (passes::is_warp_call(instruction))
    return kernel::intrinsic_of(instruction) == Intrinsic::Shuffle ? kVarying : kUniform;
  if (is_axis(instruction)) return {Shape::Linear, 1};

  Shape shared = kUniform;
  for (const llvm::Value* operand : instruction.operand_values()) shared = meet(shared, of(*operand));
  if (shared.kind != Shape::Varying) return shared;

  if (auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) return of_binary(*operation);
  if (const auto* address = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction)) return of_address(*address);
  if (const auto* cast = llvm::dyn_cast<llvm::CastInst>(&instruction)) return of_cast(*cast);
  if (const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
      comparison != nullptr && comparison->isEquality()) {
    const Shape both = meet(of(*comparison->getOperand(0)), of(*comparison->getOperand(1)));
    return both.is_linear() ? kUniform : kVarying;
  }
  if (llvm::isa<llvm::FreezeInst>(instruction)) return of(*instruction.getOperand(0));
  if (llvm::isa<llvm::MinMaxIntrinsic>(instruction))
    return of_choice(*instruction.getOperand(0), *instruction.getOperand(1));
  if (const auto* select = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
    const Shape both = meet(of(*select->getTrueValue()), of(*select->getFalseValue()));
    return of(*select->getCondition()).is_uniform() ? both
                                                    : of_choice(*select->getTrueValue(), *select->getFalseValue());
  }
  return kVarying;
}

Shape Shapes::of_phi(const llvm::PHINode& phi) const {
  Shape shape;
  for (const llvm::Value* incoming : phi.incoming_values()) shape = meet(shape, of(*incoming));
  if (!schedule_.gathers_lanes(*phi.getParent())) return shape;
  if (phi.getNumIncomingValues() == 2) return of_choice(*phi.getIncomingValue(0), *phi.getIncomingValue(1));
  return shape.stride != 0 ? likely(shape) : kVarying;
}

/// A choice between an index and a bound, or between two wrappings of an index, is mostly made alike by neighbours.
Shape Shapes::of_choice(const llvm::Value& one, const llvm::Value& other) const {
  Shape shape = of(one).is_uniform() ? of(other) : of(one);
  if (!of(other).is_uniform()) shape = meet(shape, of(other));
  return shape.stride != 0 ? likely(shape) : kVarying;
}

Shape Shapes::of_address(const llvm::GetElementPtrInst& address) const {
  const llvm::DataLayout& layout = address.getDataLayout();
  const unsigned bits = layout.getIndexTypeSizeInBits(address.getType());
  llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> indices;
  llvm::APInt constant(bits, 0);
  if (!address.collectOffset(layout, bits, indices, constant)) return kVarying;
  Shape shape = of(*address.getPointerOperand());
  for (const auto& [index, scale] : indices) {
    const Shape step = of(*index);
    if (step.is_uniform()) continue;
    if (locals_.is_interleaved(address)) return kVarying;
    shape =
        sum(shape, scaled(index->getType()->getIntegerBitWidth() < bits ? likely(step) : step, scale.getSExtValue()));
  }
  return shape;
}

Shape Shapes::of_cast(const llvm::CastInst& cast) const {
  const llvm::Value& source = *cast.getOperand(0);
  if (llvm::isa<llvm::AddrSpaceCastInst>(cast)) return of(source);
  if (llvm::isa<llvm::TruncInst>(cast)) return cast.getType()->getIntegerBitWidth() >= 32 ? of(source) : kVarying;
  if (!llvm::isa<llvm::ZExtInst, llvm::SExtInst>(cast)) return kVarying;
  // Lanes that are all non-negative and close together have no wrap between them.
  const bool cannot_wrap = (llvm::isa<llvm::ZExtInst>(cast) && cast.hasNonNeg()) ||
                           llvm::isKnownNonNegative(&source, llvm::SimplifyQuery(cast.getDataLayout()));
  return cannot_wrap && source.getType()->isIntegerTy(32) ? of(source) : likely(of(source));
}

Shape Shapes::of_binary(llvm::BinaryOperator& operation) {
  const llvm::Value* first = operation.getOperand(0);
  const llvm::Value* second = operation.getOperand(1);
  if (operation.isCommutative() && of(*first).is_uniform()) std::swap(first, second);
  const Shape left = of(*first);
  const Shape right = of(*second);
  if (operation.getOpcode() == llvm::Instruction::Add) return sum(left, right);
  if (operation.getOpcode() == llvm::Instruction::Sub) return sum(left, scaled(right, -1));
  if (!right.is_uniform() || left.kind == Shape::Varying) return kVarying;

  const std::optional<int64_t> constant = constant_of(*second);
  switch (operation.getOpcode()) {
    case llvm::Instruction::Mul:
      return constant ? scaled(left, *constant) : kVarying;
    case llvm::Instruction::Shl:
      return constant && *constant >= 0 && *constant < 31 ? scaled(left, int64_t{1} << *constant) : kVarying;
    case llvm::Instruction::LShr:
    case llvm::Instruction::AShr:
      return constant.value_or(INT32_MAX) > 5 && left.stride == 1 ? Shape{Shape::Likely, 0} : kVarying;
    case llvm::Instruction::And:
      return (~constant.value_or(-1) & (kShortestRow - 1)) == 0 ? likely(left) : kVarying;
    case llvm::Instruction::Or:
    case llvm::Instruction::Xor:
      return (constant.value_or(0) & (kShortestRow - 1)) == 0 ? likely(left) : kVarying;
    default:
      break;
  }
  if (!operation.isIntDivRem()) return kVarying;
  const bool is_quotient =
      operation.getOpcode() == llvm::Instruction::SDiv || operation.getOpcode() == llvm::Instruction::UDiv;
  // Lanes that are whole rows apart.
  if (running_ == Running::All && left.is_linear() && constant > 0 && left.stride % *constant == 0 &&
      llvm::isKnownNonNegative(first, llvm::SimplifyQuery(operation.getDataLayout())))
    return {Shape::Linear, is_quotient ? left.stride / *constant : 0};
  if (left.stride != 1 || constant.value_or(kShortestRow) < kShortestRow) return kVarying;
  const bool ends_vector = running_ == Running::UpToRowEnd && left.is_linear() && is_known_at_launch(operation) &&
                           leads_to_address(operation);
  if (ends_vector) row_divisions_.insert(&operation);
  return {ends_vector ? Shape::Linear : Shape::Likely, is_quotient ? 0 : 1};
}

}  // namespace cilica::translator::lanes
