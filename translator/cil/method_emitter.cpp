#include "cil/method_emitter.h"

#include <bit>

namespace cilica::translator::cil {

using kernel::Refusal;
using kernel::RefusalCode;

MethodEmitter::MethodEmitter(Translation& translation, Method method, llvm::Function& function)
    : method_(std::move(method)),
      function_(function),
      universe_(translation.universe()),
      builder_(translation, function),
      blocks_(builder_),
      result_(*signature_of(universe_, method_).result),
      body_(method_.assembly().source()->method_body(method_.row)),
      instructions_(decode(body_)) {}

void MethodEmitter::emit() {
  emit_prologue();
  builder_.CreateBr(blocks_.edge_to(0, {}));
  while (auto block = blocks_.start_next()) {
    stack_ = std::move(block->second);
    emit_block(block->first);
  }
  connect_finally_handlers();
}

void MethodEmitter::emit_prologue() {
  llvm::Argument* incoming = function_.arg_begin() + (result_.is_returned_in_memory() ? 1 : 0);
  for (const Type* type : builder_.translation().argument_types(method_)) {
    arguments_.push_back({type, builder_.temporary(*type)});
    const auto pieces = builder_.translation().passed_pieces(*type);
    for (const kernel::Piece& piece : pieces) {
      builder_.CreateAlignedStore(incoming++, builder_.offset(arguments_.back().address, piece.offset),
                                  alignment_of(builder_.layout(*type), piece));
    }
    if (pieces.empty()) builder_.store(builder_.from_register(incoming++, *type), arguments_.back().address, *type);
  }
  if (!body_.locals) return;

  const Bytes blob = method_.assembly().tables().blob(column::kStandAloneSignature, body_.locals.row);
  for (const Type* type : parse_type_list(universe_, method_.assembly(), blob, method_.context())) {
    try {
      locals_.push_back({type, builder_.zeroed_temporary(*type)});
    } catch (const Refusal&) {
      // It is refused again where it is used, which is a place that a message can name.
      locals_.push_back({type, nullptr});
    }
  }
}

void MethodEmitter::emit_block(uint32_t offset) {
  refuse_catch_at(offset);
  for (size_t index = index_at(instructions_, offset);; ++index) {
    const Instruction& instruction = instructions_[index];
    builder_.set_position(instruction.offset);
    emit_or_refuse(instruction);
    if (builder_.GetInsertBlock()->getTerminator() != nullptr) return;
    if (index + 1 == instructions_.size()) invalid_il("it runs past the end of a method");
    if (instructions_[index + 1].starts_block) {
      builder_.CreateBr(blocks_.edge_to(instruction.next, stack_));
      return;
    }
  }
}

void MethodEmitter::emit_or_refuse(const Instruction& instruction) {
  const size_t depth = stack_.size();
  try {
    emit_instruction(instruction);
  } catch (Refusal& refusal) {
    if (refusal.code == RefusalCode::Limit) {
      builder_.draft().refuse(std::move(refusal), builder_.CreateUnreachable());
    }
    builder_.refuse(std::move(refusal));
    skip(instruction, depth);
  } catch (const AlreadyRefused&) {
    skip(instruction, depth);
  }
}

/// Leaves the stack as the instruction would have, with refused values for its results.
void MethodEmitter::skip(const Instruction& instruction, size_t depth) {
  size_t pops = instruction.opcode->pops;
  size_t pushes = instruction.opcode->pushes;
  const Op op = instruction.op();
  if (op == Op::Call || op == Op::CallVirtual || op == Op::NewObject) {
    const MethodSignature signature = method_operand(instruction).signature;
    pops = signature.parameters.size() + (signature.has_this && op != Op::NewObject ? 1 : 0);
    pushes = op == Op::NewObject || signature.result->kind != Kind::Void ? 1 : 0;
  }
  if (op == Op::CallIndirect) {
    const MethodSignature signature = signature_operand(instruction);
    pops = signature.parameters.size() + (signature.has_this ? 2 : 1);
    pushes = signature.result->kind != Kind::Void ? 1 : 0;
  }
  if (pops > depth) invalid_il("the stack is empty");
  stack_.resize(depth - pops);
  stack_.resize(stack_.size() + pushes);
  if (instruction.ends_block() || op == Op::Unsupported) skip_control(instruction);
}

void MethodEmitter::emit_instruction(const Instruction& instruction) {
  const Op op = instruction.op();
  if (op == Op::Unsupported) throw Refusal{RefusalCode::Instruction, formatted("'{0}'", instruction.opcode->name)};
  if (op == Op::Nop) return;
  if (op <= Op::StoreLocal) return emit_variable(instruction);
  if (op <= Op::SizeOf) return emit_constant(instruction);
  if (op <= Op::Pop) {
    const Value top = pop();
    stack_.insert(stack_.end(), instruction.opcode->pushes, top);
    return;
  }
  if (op <= Op::CheckFinite) return emit_arithmetic(instruction);
  if (op <= Op::StackAllocate) return emit_indirect(instruction);
  if (op <= Op::StoreField) return emit_field(instruction);
  if (op <= Op::StoreStatic) return emit_static(instruction);
  if (op <= Op::StoreElement) return emit_array(instruction);
  if (op <= Op::CallVirtual) return emit_call(instruction);
  if (op == Op::CallIndirect) return emit_call_indirect(instruction);
  if (op == Op::NewObject) return emit_new_object(instruction);
  if (op == Op::LoadFunction) return emit_load_function(instruction);
  if (op <= Op::IsInstance) return emit_object_conversion(instruction);
  emit_control(instruction);
}

void MethodEmitter::emit_variable(const Instruction& instruction) {
  const Op op = instruction.op();
  const std::vector<Variable>& variables = op <= Op::StoreArgument ? arguments_ : locals_;
  const auto index = static_cast<size_t>(instruction.operand);
  if (index >= variables.size()) invalid_il("a variable does not exist");
  const auto& [type, address] = variables[index];
  if (address == nullptr) builder_.layout(*type);

  if (op == Op::LoadArgument || op == Op::LoadLocal) {
    push(builder_.load(address, *type));
  } else if (op == Op::ArgumentAddress || op == Op::LocalAddress) {
    push(scalar(address, universe_.reference_to(*type)));
  } else {
    builder_.store(pop(), address, *type);
  }
}

void MethodEmitter::emit_constant(const Instruction& instruction) {
  switch (instruction.op()) {
    case Op::LoadNull:
      return push({Value::Null});
    case Op::LoadToken:
      return push(load_token(instruction.token()));
    case Op::SizeOf: {
      const Type& type = type_operand(instruction);
      const bool is_address = type.kind == Kind::Pointer || type.kind == Kind::Reference;
      // Pointer arithmetic on a `T**` multiplies by this, so it must be the room that we give a pointer.
      return push(scalar(builder_.getInt32(is_address ? kernel::kPointerSlotBytes : builder_.layout(type).size)));
    }
    case Op::LoadString: {
      const Bytes text = method_.assembly().tables().user_string(instruction.token().row);
      // A pinned string ends with a null character.
      std::vector<uint8_t> bytes(text.begin(), text.end());
      bytes.resize(text.size() / 2 * 2);
      bytes.resize(bytes.size() + 2);
      llvm::Value* array =
          builder_.make_array(builder_.draft().constant_data(bytes), builder_.getInt32(text.size() / 2));
      const Value characters = builder_.from_register(array, *universe_.array_of(*universe_.primitive(Kind::Char), 1));
      return push(builder_.call_runtime("AsString", {}, characters));
    }
    default: {
      const Type& type = *universe_.primitive(instruction.opcode->type);
      const unsigned bits = 8 * builder_.layout(type).size;
      llvm::Value* number = builder_.getInt(llvm::APInt(bits, instruction.operand, /*isSigned=*/true));
      return push(scalar(builder_.CreateBitCast(number, builder_.translation().register_type(type))));
    }
  }
}

void MethodEmitter::emit_arithmetic(const Instruction& instruction) {
  Opcode opcode = *instruction.opcode;
  // A checked conversion takes its source's sign from `.un`; a plain one extends as its result's type does.
  const bool from_unsigned = opcode.is_unsigned || (!opcode.is_checked && opcode.op == Op::Convert &&
                                                    !universe_.primitive(opcode.type)->is_signed());
  // VB checks all arithmetic unless a project turns that off, and its users expect a GPU to wrap.
  if (method_.assembly().source()->language() == metadata::Language::VisualBasic) opcode.is_checked = false;

  const Value right = pop();
  switch (opcode.op) {
    case Op::Negate:
    case Op::Not:
      return push(builder_.unary(opcode.op, right));
    case Op::Compare: {
      llvm::Value* holds = builder_.compare(opcode.relation, opcode.is_unsigned, pop(), right);
      return push(scalar(builder_.CreateZExt(holds, builder_.getInt32Ty())));
    }
    case Op::Convert: {
      Kind to = opcode.type;
      // `conv.r.un; conv.r4` is one conversion: it rounds once, and needs no double.
      if (to == Kind::Float64 && opcode.is_unsigned && instruction.next < body_.code.size()) {
        const Opcode& next = *instructions_[index_at(instructions_, instruction.next)].opcode;
        if (next.op == Op::Convert && next.type == Kind::Float32) to = Kind::Float32;
      }
      using enum ValueBuilder::Overflow;
      return push(builder_.convert(right, from_unsigned, to, opcode.is_checked ? Faults : Wraps));
    }
    case Op::CheckFinite: {
      const Value real = builder_.convert(right, false, Kind::Float64, ValueBuilder::Overflow::Wraps);
      builder_.fault_if(builder_.CreateFCmpUNO(builder_.CreateFSub(real.ir, real.ir), real.ir), FaultKind::Overflow);
      return push(right);
    }
    default:
      return push(builder_.binary(opcode, pop(), right));
  }
}

Value MethodEmitter::pop() { return pop(1).front(); }

Stack MethodEmitter::pop(size_t count) {
  if (count > stack_.size()) invalid_il("the stack is empty");
  Stack taken(stack_.end() - static_cast<ptrdiff_t>(count), stack_.end());
  stack_.resize(stack_.size() - count);
  return taken;
}

const Type& MethodEmitter::type_operand(const Instruction& instruction) {
  return *universe_.resolve_type(method_.assembly(), instruction.token(), method_.context());
}

}  // namespace cilica::translator::cil
