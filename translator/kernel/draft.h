#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>

#include "kernel/portable_kernel.h"

namespace cilica::translator::kernel {

/// A kernel that a front end is writing: its module, and the tables that the module's intrinsics index.
class Draft {
 public:
  Draft(llvm::Module& module, std::string name);

  [[nodiscard]] llvm::Module& module() const { return module_; }
  [[nodiscard]] PortableKernel& kernel() { return kernel_; }

  llvm::Function* create_entry();
  llvm::Function* create_function(llvm::FunctionType* type, SourceFunction source);
  /// Makes room for a `LoopRange`. It comes before any parameter.
  void make_loop(uint32_t rank, bool has_long_indices);
  /// The index of the parameter that brings this value. A new one is placed in the argument block.
  uint32_t parameter_for(Parameter parameter);
  /// Adds parameters that were placed in another block, after all others. Gives how far their offsets have moved.
  uint32_t add_block(std::span<const Parameter> parameters, uint32_t block_bytes);
  /// Read-only data. Equal contents share one global.
  llvm::Constant* constant_data(llvm::ArrayRef<uint8_t> bytes);

  uint32_t add_refusal(Refusal refusal);
  [[nodiscard]] const Refusal& refusal(size_t index) const { return refusals_.at(index); }
  uint32_t add_fault_reason(FaultKind kind, std::string text);
  [[nodiscard]] const FaultSite& fault_reason(size_t index) const { return fault_reasons_.at(index); }

  /// For a problem after which nothing more can be found out.
  [[noreturn]] void refuse(Refusal refusal, const llvm::Instruction* place = nullptr) const;

 private:
  llvm::Module& module_;
  PortableKernel kernel_;
  llvm::DIBuilder debug_info_;
  llvm::DIFile* file_;
  llvm::StringMap<llvm::Constant*> constants_;
  std::vector<Refusal> refusals_;
  std::vector<FaultSite> fault_reasons_;
  uint32_t block_end_ = sizeof(BlockHeader);
};

/// The UTF-16 literal that a pointer leads to, as UTF-8. Empty when it is not a literal.
std::string literal_text(const llvm::Value& pointer);

}  // namespace cilica::translator::kernel
