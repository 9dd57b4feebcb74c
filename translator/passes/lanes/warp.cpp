#include "passes/lanes/warp.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;
using llvm::Value;

/// LLVM makes one shuffle of this wherever the sources prove to be constant.
Value* shuffle(LaneBuilder& builder, Value* values, Value* sources) {
  sources = builder.CreateAnd(builder.CreateFreeze(sources), kernel::kWarpSize - 1);
  Value* moved = llvm::PoisonValue::get(values->getType());
  for (unsigned lane = 0; lane < builder.width; ++lane)
    moved = builder.CreateInsertElement(
        moved, builder.CreateExtractElement(values, builder.CreateExtractElement(sources, lane)), lane);
  Value* running = builder.CreateLShr(builder.splat(builder.bits(builder.mask)), sources);
  return builder.CreateSelect(builder.CreateTrunc(running, builder.mask->getType()), moved, values);
}

}  // namespace

Value* emit_warp_call(LaneBuilder& builder, llvm::CallInst& call) {
  const Intrinsic intrinsic = *kernel::intrinsic_of(call);
  if (intrinsic == Intrinsic::WarpBarrier) return nullptr;
  Value* operand = builder.vector(call.getArgOperand(0));
  if (intrinsic == Intrinsic::Ballot) return builder.bits(builder.where(operand));
  return shuffle(builder, operand, builder.vector(call.getArgOperand(1)));
}

}  // namespace cilica::translator::lanes
