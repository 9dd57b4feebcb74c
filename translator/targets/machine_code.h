// What the two targets that use an LLVM back end have in common.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>

#include "passes/pass_runner.h"
#include "translator/signature.h"

namespace cilica::translator::targets {

/// Also gives the module the machine's triple and data layout.
std::unique_ptr<llvm::TargetMachine> target_machine_for(llvm::Module& module, const llvm::Triple& triple,
                                                        llvm::StringRef processor, llvm::StringRef features);

/// Whether to leave its loops as they are: each change to a loop costs LLVM time in proportion to the whole function.
bool is_huge(const llvm::Function& function);

/// Lowers what these targets lower alike, and runs LLVM's optimiser.
void optimize(llvm::Module& module, passes::PassRunner& runner);

std::string run_back_end(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType output);

/// Reads the addresses of the report and of the arrays from the argument block.
void lower_addresses(llvm::Module& module, const Signature& signature, unsigned address_space);

/// A symbol that is valid in every target's language, and that a profiler's user can recognise.
std::string entry_symbol(llvm::StringRef kernel_name);

}  // namespace cilica::translator::targets
