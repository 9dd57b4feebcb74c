#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace cilica::translator::passes {

/// What LLVM's loop utilities ask for, computed afresh.
struct LoopAnalyses {
  explicit LoopAnalyses(llvm::Function& function)
      : dominators(function),
        loops(dominators),
        assumptions(function),
        no_library(function.getParent()->getTargetTriple()),
        library(no_library, &function),
        evolution(function, library, assumptions, dominators, loops) {}

  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::AssumptionCache assumptions;
  llvm::TargetLibraryInfoImpl no_library;
  llvm::TargetLibraryInfo library;
  llvm::ScalarEvolution evolution;
};

}  // namespace cilica::translator::passes
