#pragma once

#include "cil/block_map.h"
#include "cil/decoder.h"

namespace cilica::translator::cil {

/// Turns one method's IL into LLVM IR, with a stack slot for each variable and a plain call for each call. What it
/// cannot translate becomes a `Refuse` intrinsic, and it carries on.
class MethodEmitter {
 public:
  MethodEmitter(Translation& translation, Method method, llvm::Function& function);

  void emit();

 private:
  struct Variable {
    const Type* type;
    llvm::Value* address;  ///< Null if the type is refused.
  };

  struct Finally {
    llvm::Value* selector = nullptr;  ///< Which of `continuations` follows the handler.
    std::vector<llvm::BasicBlock*> continuations;
    std::vector<llvm::SwitchInst*> ends;
  };

  // method_emitter.cpp
  void emit_prologue();
  void emit_block(uint32_t offset);
  void emit_or_refuse(const Instruction& instruction);
  void emit_instruction(const Instruction& instruction);
  void skip(const Instruction& instruction, size_t depth);
  void emit_variable(const Instruction& instruction);
  void emit_constant(const Instruction& instruction);
  void emit_arithmetic(const Instruction& instruction);
  void push(Value value) { stack_.push_back(value); }
  Value pop();
  Stack pop(size_t count);
  const Type& type_operand(const Instruction& instruction);

  // emit_control.cpp
  void emit_control(const Instruction& instruction);
  void emit_branch(llvm::Value* condition, const Instruction& instruction);
  void emit_switch(llvm::Value* selector, const Instruction& instruction);
  void emit_leave(const Instruction& instruction);
  void emit_end_finally(const Instruction& instruction);
  void emit_return();
  void emit_throw(Value exception);
  void skip_control(const Instruction& instruction);
  void refuse_catch_at(uint32_t offset);
  Finally& finally_for(size_t clause);
  void connect_finally_handlers();

  // emit_memory.cpp
  void emit_indirect(const Instruction& instruction);
  void emit_field(const Instruction& instruction);
  void emit_static(const Instruction& instruction);
  void emit_array(const Instruction& instruction);
  Value load_token(Token token);
  llvm::Value* field_data(const Field& field);

  // emit_calls.cpp
  void emit_call(const Instruction& instruction);
  void emit_new_object(const Instruction& instruction);
  void emit_object_conversion(const Instruction& instruction);
  MethodReference method_operand(const Instruction& instruction);
  Method definition_of(const MethodReference& reference);
  Value call_constrained(const Type& type, const MethodReference& reference, Stack arguments);
  Value call_direct(const MethodReference& reference, const Stack& arguments, bool is_virtual);
  Value call_array_method(const MethodReference& reference, const Stack& arguments);
  Value new_exception(const Type& type, const Stack& arguments);
  Value box(Value value, const Type& type);
  Value cast(Value value, const Type& type);
  [[nodiscard]] bool is_in_tail_position(const Instruction& call) const;

  // emit_delegates.cpp
  void emit_load_function(const Instruction& instruction);
  void emit_call_indirect(const Instruction& instruction);
  MethodSignature signature_operand(const Instruction& instruction);
  Value new_delegate(const Type& type, const Stack& arguments);
  Value invoke_delegate(const MethodReference& reference, const Stack& arguments);
  Value call_bound(llvm::Value* function, const MethodSignature& signature, const Stack& arguments);

  Method method_;
  llvm::Function& function_;
  Universe& universe_;
  ValueBuilder builder_;
  BlockMap blocks_;
  const Type& result_;
  metadata::MethodBody body_;
  std::vector<Instruction> instructions_;
  std::vector<Variable> arguments_;
  std::vector<Variable> locals_;
  std::map<size_t, Finally> finally_handlers_;
  Stack stack_;
  /// What the latest `ldftn` named, for the constructor that follows it.
  std::optional<MethodReference> loaded_function_;
};

}  // namespace cilica::translator::cil
