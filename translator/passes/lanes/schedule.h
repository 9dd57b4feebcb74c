// The order in which a vector of threads visits a function's blocks, after Moll and Hack's partial linearisation.
//
// Blocks are numbered in program order, and the vector always goes to the lowest one at which any lane may be waiting.
// So a branch on which all lanes agree stays a branch, and lanes that have parted meet again at the first chance.
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <optional>
#include <vector>

namespace cilica::translator::lanes {

/// Whether the block does nothing but raise a fault. Such a block is not scheduled: one lane there ends the vector.
bool only_faults(const llvm::BasicBlock& block);

class Schedule {
 public:
  struct Stop {
    llvm::BasicBlock* block;
    /// The numbers of its successors, faults left out.
    llvm::SmallVector<unsigned, 2> successors;
    /// An earlier stop from which every lane comes here, and no other lane does.
    std::optional<unsigned> same_lanes_as;
    /// The later stops at which other lanes may be waiting when this one runs.
    llvm::BitVector waiting;
    bool diverges = false;
  };

  /// The function must be reducible, have no `switch`, and have its loops in LLVM's simplified form.
  explicit Schedule(llvm::Function& function);

  [[nodiscard]] const std::vector<Stop>& stops() const { return stops_; }
  /// The number that stands for having returned.
  [[nodiscard]] unsigned end() const { return stops_.size(); }
  [[nodiscard]] unsigned number_of(const llvm::BasicBlock& block) const { return numbers_.lookup_or(&block, end()); }
  [[nodiscard]] const llvm::LoopInfo& loops() const { return loops_; }

  /// Notes that the lanes may disagree on the branch that ends a stop.
  void diverge_at(unsigned stop);

  /// Where the vector goes after a stop that has sent lanes to `successor`.
  [[nodiscard]] unsigned next(unsigned stop, unsigned successor) const;
  /// Whether lanes can reach the block by several edges, or at several times, before it runs.
  [[nodiscard]] bool gathers_lanes(const llvm::BasicBlock& block) const;

 private:
  [[nodiscard]] std::optional<unsigned> find_same_lanes(unsigned stop) const;
  bool pass_on(unsigned stop, llvm::ArrayRef<unsigned> successors);

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<Stop> stops_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> numbers_;
};

}  // namespace cilica::translator::lanes
