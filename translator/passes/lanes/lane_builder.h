#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/IR/IRBuilder.h>

#include "passes/lanes/analysis.h"

namespace cilica::translator::lanes {

/// Emits the function that runs a vector of threads, and knows what each value of one thread has become in it.
///
/// Lanes that are switched off may hold poison in every vector but a mask.
class LaneBuilder : public llvm::IRBuilder<> {
 public:
  using Emit = llvm::function_ref<llvm::Value*()>;

  /// Starts a new block, which is the entry if it is the first.
  LaneBuilder(llvm::Function& function, unsigned width, const Analysis& analysis,
              const llvm::TargetTransformInfo& machine, bool is_unrolled)
      : IRBuilder(function.getContext()),
        width(width),
        schedule(analysis.schedule),
        shapes(analysis.shapes),
        locals(analysis.locals),
        machine(machine),
        is_unrolled(is_unrolled),
        function_(function) {
    SetInsertPoint(create_block());
  }

  const unsigned width;
  const Schedule& schedule;
  const Shapes& shapes;
  const LocalArrays& locals;
  const llvm::TargetTransformInfo& machine;
  /// The vectors will be taken apart again, so nothing may index them or treat them as bits.
  const bool is_unrolled;
  /// The lanes that run the code now being emitted.
  llvm::Value* mask = nullptr;

  /// `made` is a scalar for a linear value, and else a vector.
  void define(const llvm::Value& original, llvm::Value* made) { made_[&original] = made; }
  /// Of a linear value: what lane 0 would hold, even if it is switched off.
  llvm::Value* scalar(llvm::Value* original) const { return made_.lookup_or(original, original); }
  llvm::Value* vector(llvm::Value* original);
  llvm::Value* in_lane(llvm::Value* original, llvm::Value* lane);

  /// A struct becomes a struct of vectors.
  llvm::Type* wide(llvm::Type* type) const;
  llvm::Value* splat(llvm::Value* value);
  /// `first`, `first + stride` and so on. It is an integer or a pointer.
  llvm::Value* ramp(llvm::Value* first, int64_t stride);
  llvm::Value* blend(llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false);

  /// The running lanes in which the condition holds.
  llvm::Value* where(llvm::Value* condition) { return CreateLogicalAnd(mask, condition); }
  llvm::Value* bits(llvm::Value* lanes);
  llvm::Value* any(llvm::Value* lanes);
  llvm::Value* all(llvm::Value* lanes) { return CreateNot(any(CreateNot(lanes))); }
  llvm::Value* lowest(llvm::Value* lane_bits);

  llvm::BasicBlock* create_block() { return llvm::BasicBlock::Create(getContext(), "", &function_); }
  llvm::AllocaInst* create_slot(llvm::Type* type);
  void branch_mostly_to(llvm::Value* condition, llvm::BasicBlock* likely, llvm::BasicBlock* unlikely);
  /// Emits both ways, and merges their values unless those are null.
  llvm::Value* choose(llvm::Value* condition, Emit likely, Emit unlikely);

  /// Emits a copy of the instruction with other operands.
  llvm::Instruction* copy(const llvm::Instruction& original, llvm::function_ref<llvm::Value*(llvm::Value*)> operand);
  /// Runs the instruction in a loop over the running lanes. It suits any instruction. Null if there is no result.
  llvm::Value* lane_by_lane(llvm::Instruction& original);

 private:
  llvm::Value* each_lane_in_turn(llvm::Instruction& original);
  llvm::Value* by_member(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> member);
  llvm::Value* extract(llvm::Value* vectors, llvm::Value* lane);
  llvm::Value* insert(llvm::Value* vectors, llvm::Value* value, llvm::Value* lane);
  llvm::Value* advance(llvm::Value* first, llvm::Value* distance);

  llvm::Function& function_;
  llvm::DenseMap<const llvm::Value*, llvm::Value*> made_;
};

/// Whether a vector of the type lies in memory as an array of it does.
bool is_plain_cell(const llvm::Type& type);

}  // namespace cilica::translator::lanes
