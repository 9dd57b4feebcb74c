#pragma once

#include "passes/lanes/lane_builder.h"

namespace cilica::translator::lanes {

/// How the lanes' cells lie for a load or a store.
enum class Access : uint8_t {
  OneCell,
  Consecutive,
  Strided,  ///< Close enough to read or write the whole stretch.
  Scattered,
  LaneByLane,  ///< The cell fits in no vector, or the access is volatile.
};

/// Without them, an access under a mask is slow or impossible, and worth a test for all lanes running.
bool has_mask_registers(const llvm::TargetTransformInfo& machine);

/// For an address of likely shape, this is how they lie when the guess holds.
Access access_of(const llvm::Instruction& instruction, const Shapes& shapes);

/// Whether the lanes' operands of an atomic update can be combined into one update.
bool can_combine(const llvm::Instruction& atomic, const Shapes& shapes);

/// Emits a load, a store or an atomic update for the running lanes, of which there must be one. Null for no result.
llvm::Value* emit_access(LaneBuilder& builder, llvm::Instruction& instruction);

}  // namespace cilica::translator::lanes
