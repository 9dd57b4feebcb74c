// Branches, returns and `finally`. A fault ends its thread at once, so a handler runs only when control leaves
// normally.
#include "cil/method_emitter.h"

namespace cilica::translator::cil {

using metadata::ExceptionClause;

void MethodEmitter::emit_control(const Instruction& instruction) {
  switch (instruction.op()) {
    case Op::Branch:
      builder_.CreateBr(blocks_.edge_to(instruction.targets.front(), stack_));
      return;
    case Op::BranchIfTrue:
      return emit_branch(builder_.is_true(pop()), instruction);
    case Op::BranchIfFalse:
      return emit_branch(builder_.CreateNot(builder_.is_true(pop())), instruction);
    case Op::BranchIfCompare: {
      const Stack operands = pop(2);
      const Opcode& opcode = *instruction.opcode;
      return emit_branch(builder_.compare(opcode.relation, opcode.is_unsigned, operands[0], operands[1]), instruction);
    }
    case Op::Switch:
      return emit_switch(builder_.to_integer(pop()), instruction);
    case Op::Leave:
      return emit_leave(instruction);
    case Op::EndFinally:
      return emit_end_finally(instruction);
    case Op::Return:
      return emit_return();
    default:
      return emit_throw(pop());
  }
}

void MethodEmitter::emit_branch(llvm::Value* condition, const Instruction& instruction) {
  const uint32_t target = instruction.targets.front();
  // Generic code tests its type arguments. Not translating the other side saves time and cuts endless expansions.
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition)) {
    builder_.CreateBr(blocks_.edge_to(known->isOne() ? target : instruction.next, stack_));
    return;
  }
  llvm::BasicBlock* taken = blocks_.edge_to(target, stack_);
  builder_.CreateCondBr(condition, taken, blocks_.edge_to(instruction.next, stack_));
}

void MethodEmitter::emit_switch(llvm::Value* selector, const Instruction& instruction) {
  llvm::SwitchInst* choice = builder_.CreateSwitch(selector, blocks_.edge_to(instruction.next, stack_));
  for (const auto& [number, target] : llvm::enumerate(instruction.targets)) {
    choice->addCase(builder_.getIntN(selector->getType()->getIntegerBitWidth(), number),
                    blocks_.edge_to(target, stack_));
  }
}

MethodEmitter::Finally& MethodEmitter::finally_for(size_t clause) {
  Finally& handler = finally_handlers_[clause];
  if (handler.selector == nullptr) handler.selector = builder_.temporary(*universe_.primitive(Kind::Int32));
  return handler;
}

void MethodEmitter::emit_leave(const Instruction& instruction) {
  const uint32_t target = instruction.targets.front();
  for (const auto& [index, clause] : llvm::enumerate(body_.clauses)) {
    if (clause.kind != ExceptionClause::Finally || !clause.protects(instruction.offset) || clause.protects(target))
      continue;
    Finally& handler = finally_for(index);
    builder_.CreateStore(builder_.getInt32(handler.continuations.size()), handler.selector);
    builder_.CreateBr(blocks_.edge_to(clause.handler_start, {}));
    builder_.SetInsertPoint(handler.continuations.emplace_back(builder_.create_block()));
  }
  builder_.CreateBr(blocks_.edge_to(target, {}));
}

void MethodEmitter::emit_end_finally(const Instruction& instruction) {
  const auto clause =
      std::ranges::find_if(body_.clauses, [&](const auto& each) { return each.handles(instruction.offset); });
  if (clause == body_.clauses.end()) invalid_il("`endfinally` is outside a handler");
  Finally& handler = finally_for(clause - body_.clauses.begin());
  if (handler.continuations.empty()) invalid_il("a branch leads into a handler");
  llvm::Value* selector = builder_.CreateLoad(builder_.getInt32Ty(), handler.selector);
  handler.ends.push_back(builder_.CreateSwitch(selector, handler.continuations.front()));
}

void MethodEmitter::connect_finally_handlers() {
  for (const auto& [clause, handler] : finally_handlers_) {
    for (llvm::SwitchInst* end : handler.ends) {
      for (size_t i = 1; i < handler.continuations.size(); ++i)
        end->addCase(builder_.getInt32(i), handler.continuations[i]);
    }
  }
}

void MethodEmitter::emit_return() {
  if (result_.is_returned_in_memory()) builder_.store(pop(), function_.getArg(0), result_);
  if (function_.getReturnType()->isVoidTy()) {
    builder_.CreateRetVoid();
  } else {
    builder_.CreateRet(builder_.to_register(pop(), result_));
  }
}

void MethodEmitter::emit_throw(Value exception) {
  if (exception.form == Value::Refused) throw AlreadyRefused();
  if (!exception.is_pointer() || exception.type == nullptr) return builder_.raise(FaultKind::Null);
  builder_.raise(FaultKind::Throw, display_name(*exception.type), exception.ir);
}

/// Keeps every successor reachable, so that the problems in them are found too.
void MethodEmitter::skip_control(const Instruction& instruction) {
  if (instruction.targets.empty()) {
    builder_.CreateUnreachable();
    return;
  }
  emit_switch(builder_.to_register({}, *universe_.primitive(Kind::Int32)), instruction);
}

void MethodEmitter::refuse_catch_at(uint32_t offset) {
  for (const ExceptionClause& clause : body_.clauses) {
    const bool catches = clause.kind == ExceptionClause::Catch || clause.kind == ExceptionClause::Filter;
    if (!catches || clause.try_start != offset) continue;
    builder_.set_position(clause.handler_start);
    builder_.refuse({kernel::RefusalCode::Catch, "A 'catch' clause"});
  }
}

}  // namespace cilica::translator::cil
