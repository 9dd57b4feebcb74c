#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// Emits the one scalar instruction that stands for an instruction of linear shape.
llvm::Value* emit_linear(LaneBuilder& builder, llvm::Instruction& instruction,
                         llvm::function_ref<llvm::Value*(llvm::Value*)> operand);

/// Emits any instruction but a phi or a terminator for the running lanes. Unless it is safe to speculate, at least one
/// lane must be running.
void emit_operation(LaneBuilder& builder, llvm::Instruction& instruction);

/// Whether a call has a form that takes vectors.
bool has_vector_form(const llvm::CallInst& call);

}  // namespace cilica::translator::lanes
