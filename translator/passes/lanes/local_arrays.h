// Where each lane keeps its stack slots.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instructions.h>

namespace cilica::translator::lanes {

/// A slot that is only ever accessed in cells of one size is interleaved: the lanes' copies of a cell lie side by side,
/// so that an index on which they agree is one vector access. Any other slot is simply repeated for each lane.
class LocalArrays {
 public:
  /// Turns each `memset` of an interleaved slot into a loop over its cells.
  explicit LocalArrays(llvm::Function& function);

  /// The bytes from one lane's start of the slot to the next one's.
  [[nodiscard]] uint64_t stride(const llvm::AllocaInst& slot) const;
  /// Whether the pointer leads into an interleaved slot, where offsets are multiplied by the number of lanes.
  [[nodiscard]] bool is_interleaved(const llvm::Value& pointer) const { return interleaved_.contains(&pointer); }

 private:
  void try_to_interleave(llvm::AllocaInst& slot);

  llvm::DenseMap<const llvm::AllocaInst*, uint64_t> cell_bytes_;
  llvm::DenseSet<const llvm::Value*> interleaved_;
};

/// The size of one lane's copy.
uint64_t padded_bytes(const llvm::AllocaInst& slot);

}  // namespace cilica::translator::lanes
