// What the two targets that use an LLVM back end have in common.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>

namespace cilica::translator::targets {

/// Also gives the module the machine's triple and data layout.
std::unique_ptr<llvm::TargetMachine> target_machine_for(llvm::Module& module, const llvm::Triple& triple,
                                                        llvm::StringRef processor, llvm::StringRef features);

/// Lowers what these targets lower alike, optimises, and runs the back end.
std::string compile(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType output);

/// Reads the address of the report, or of an array, from the argument block. The result is a generic pointer.
llvm::Value* load_address(llvm::IRBuilderBase& builder, uint32_t block_offset, unsigned address_space);

/// A symbol that is valid in every target's language, and that a profiler's user can recognise.
std::string entry_symbol(llvm::StringRef kernel_name);

}  // namespace cilica::translator::targets
