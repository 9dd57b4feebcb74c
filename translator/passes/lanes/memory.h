#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// How the lanes' cells lie for a load or a store.
enum class Access : uint8_t {
  OneCell,
  Consecutive,
  Strided,    ///< Close enough to read or write the whole stretch.
  Scattered,  ///< The processor gathers or scatters them.
  LaneByLane,
};

/// For an address of likely shape, this is how they lie when the guess holds.
Access access_of(const llvm::Instruction& instruction, const Shapes& shapes, const llvm::TargetTransformInfo& machine);

/// Whether the lanes' operands of an atomic update can be combined into one update.
bool can_combine(const llvm::Instruction& atomic, const Shapes& shapes);

/// Emits a load, a store or an atomic update for the running lanes, of which there must be one. Null for no result.
llvm::Value* emit_access(LaneBuilder& builder, llvm::Instruction& instruction);

}  // namespace cilica::translator::lanes
