// Small IR edits and queries that several passes share.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

/// A snapshot, so that the caller may change the function.
template <class T>
std::vector<T*> instructions_of(llvm::Function& function) {
  std::vector<T*> found;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = llvm::dyn_cast<T>(&instruction)) found.push_back(match);
  }
  return found;
}

llvm::Function& entry_of(llvm::Module& module);

/// The function that a call runs, if it is direct and has a body.
llvm::Function* defined_callee(const llvm::CallInst& call);
void inline_call(llvm::CallInst& call);

/// Moves the body to a new function with more parameters, or another result, and erases the old one. Callers and
/// `ret` instructions are the caller's to mend.
llvm::Function* change_type(llvm::Function& function, llvm::Type* result, llvm::ArrayRef<llvm::Type*> more_parameters);

/// Erases a call and the terminator just after it, and gives their block, now open.
llvm::BasicBlock* reopen_block(llvm::CallInst& call);

/// Emits `body` to run when `condition` holds. The builder must be at the end of an open block, and is left so.
void emit_if(llvm::IRBuilderBase& builder, llvm::Value* condition, llvm::function_ref<void()> body);
/// Emits `body` for each index from 0 up to `count`, which must not be 0.
void emit_loop(llvm::IRBuilderBase& builder, llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body);
/// Metadata for a loop's latch.
llvm::MDNode* loop_marks(llvm::LLVMContext& context, llvm::ArrayRef<const char*> names);
/// Lets `body` emit control flow just before an instruction.
void emit_before(llvm::Instruction& instruction, llvm::function_ref<void(llvm::IRBuilderBase&)> body);

/// Runs a copy of the instruction in its place when `condition` holds, and gives the copy.
llvm::Instruction* duplicate_if(llvm::Instruction& instruction, llvm::Value* condition);

/// A generic pointer to new memory that a block's threads share.
llvm::Constant* create_shared(llvm::Module& module, uint64_t bytes);
uint32_t static_shared_bytes(const llvm::Module& module);
uint64_t stack_slot_bytes(llvm::Function& function);
/// An upper bound on the stack that a thread needs, with spills and the deepest recursion allowed.
uint32_t estimate_stack_bytes(llvm::Module& module);
bool is_recursive(const llvm::Function& function);

/// Visits each use of `pointer`, and of what is derived from it, that does something else than derive a pointer.
/// Gives the derived values.
std::vector<llvm::Value*> follow_pointer(llvm::Value& pointer, llvm::function_ref<void(llvm::Use&)> visit);
/// Whether a use may keep the pointer somewhere that `follow_pointer` cannot see.
bool lets_escape(const llvm::Use& use);

/// For a load from a fixed place in the argument block: that place.
std::optional<uint32_t> argument_offset(const llvm::Value& value);

/// Null for an instruction that is not an atomic update.
llvm::Value* atomic_address(llvm::Instruction& instruction);
void make_non_atomic(llvm::Instruction& atomic);
/// Whether every object that the pointer may lead into passes the test.
bool points_only_to(const llvm::Value& pointer, llvm::function_ref<bool(const llvm::Value&)> test);

}  // namespace cilica::translator::passes
