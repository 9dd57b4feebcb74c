// What the ways of coarsening share: one thread runs several lanes of the kernel, interleaved.
#pragma once

#include <llvm/Target/TargetMachine.h>

#include "passes/lanes/analysis.h"
#include "translator/targets.h"

namespace cilica::translator::passes {

/// A rewriting of the module's entry that is undone unless it is kept.
class Attempt {
 public:
  explicit Attempt(llvm::Module& module);
  Attempt(const Attempt&) = delete;
  Attempt& operator=(const Attempt&) = delete;

  /// Readies the entry for an analysis of the threads away from any edge. False if they cannot go in lanes.
  bool prepare(const Grid& grid, llvm::TargetMachine& machine);
  /// Replaces the entry with one that does the work of `width` neighbours along the analysis's axis. At an edge it runs
  /// the original for each in turn.
  void widen(const lanes::Analysis& analysis, unsigned width, llvm::TargetMachine& machine);
  /// One of these two comes last.
  void keep();
  void undo();

 private:
  llvm::Module& module_;
  llvm::Function* original_;
};

/// How many threads a grid has.
uint64_t thread_count(const Grid& grid);

/// Ends the threads whose `index` has reached `limit`, just after that is computed.
void return_at(llvm::Value* index, uint32_t limit);

}  // namespace cilica::translator::passes
