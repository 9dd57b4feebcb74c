#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class Function;
class Module;
class TargetMachine;
}  // namespace llvm

namespace cilica::translator::passes {

/// Runs LLVM's own passes, named as `opt -passes=` names them. It keeps no analysis between runs, so the IR may be
/// changed freely in between. This is the one place that includes LLVM's pass builder, which is slow to compile.
class PassRunner {
 public:
  explicit PassRunner(llvm::TargetMachine* target = nullptr);
  PassRunner(const PassRunner&) = delete;
  PassRunner& operator=(const PassRunner&) = delete;
  ~PassRunner();

  void run(llvm::Function& function, llvm::StringRef pipeline);
  void run(llvm::Module& module, llvm::StringRef pipeline);

  /// Turns stack slots into values and folds constants. It makes no instruction that a front end would not.
  /// Dead code goes first, since even an unused reference to a local array keeps it in memory.
  void simplify(llvm::Function& function) { run(function, "dce,sroa,sccp,simplifycfg,early-cse"); }

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cilica::translator::passes
